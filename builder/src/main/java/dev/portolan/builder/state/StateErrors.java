package dev.portolan.builder.state;

import dev.portolan.builder.failure.Failure;
import java.nio.file.Path;

/** The messages for state that cannot be used. Such state is never repaired or overwritten. */
final class StateErrors {
    private StateErrors() {}

    static Failure damaged(Path file, String sign) {
        return Failure.badInput(
                "the state file " + file + " is damaged: " + sign
                        + ". Restore the state folder from a backup, or move it away to start afresh; dates are then read from the published sitemap.");
    }

    static Failure newer(Path file) {
        return Failure.badInput("the state file " + file
                + " was written by a newer version of Portolan. Upgrade, or name another folder with --state.");
    }
}
