package dev.portolan.builder.source.visits;

import java.util.List;

/** Whether a bot is who it says. The order is stored. */
public enum Standing {
    /** Nobody checked, or there was no telling. People's hits have this too. */
    CLAIMED,
    CONFIRMED,
    REFUTED;

    static final List<Standing> ALL = List.of(values());
}
