package dev.portolan.cli.terminal;

import dev.portolan.builder.failure.Failure;

/** The exit statuses, which are a contract. */
public final class ExitStatus {
    public static final int DONE = 0;
    /** It ran and found errors, or refused to publish. */
    public static final int FOUND_ERRORS = 1;
    /** Wrong usage or unreadable input. */
    public static final int BAD_INPUT = 2;
    /** The site, a service or the disk failed. */
    public static final int UNAVAILABLE = 3;

    private ExitStatus() {}

    public static int of(Failure failure) {
        return switch (failure.kind()) {
            case REFUSED -> FOUND_ERRORS;
            case BAD_INPUT -> BAD_INPUT;
            case UNAVAILABLE -> UNAVAILABLE;
        };
    }
}
