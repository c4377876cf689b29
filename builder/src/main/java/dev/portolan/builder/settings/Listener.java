package dev.portolan.builder.settings;

/** Hears from a running job, possibly on several threads. To cancel the job, interrupt the thread that runs it. */
@FunctionalInterface
public interface Listener {
    /** Something that the user should mend or know. */
    void warn(String message);

    /** Something that was decided on the user's behalf. */
    default void note(String message) {}

    /** How far a step has come. {@code known} may still grow, and is 0 if there is no telling. */
    default void progress(String step, long done, long known) {}
}
