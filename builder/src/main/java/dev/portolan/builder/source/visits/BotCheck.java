package dev.portolan.builder.source.visits;

/** Confirms or refutes a claimed bot while its address is still at hand. */
@FunctionalInterface
public interface BotCheck {
    BotCheck NONE = (bot, address) -> Standing.CLAIMED;

    /** Called from one thread, about once for each pair, and never for {@link Bot#OTHER}. */
    Standing check(Bot bot, String address);
}
