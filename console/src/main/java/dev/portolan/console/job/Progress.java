package dev.portolan.console.job;

import dev.portolan.builder.settings.Listener;
import java.util.ArrayList;
import java.util.List;

/** What a running job has said so far. */
public final class Progress implements Listener {
    private static final int MAX_MESSAGES = 100;

    /** How far a step has come; {@code known} is 0 if there is no telling. */
    public record Step(String name, long done, long known) {}

    private final List<String> messages = new ArrayList<>();
    private volatile Step step = new Step("Working", 0, 0);

    @Override
    public synchronized void warn(String message) {
        if (messages.size() < MAX_MESSAGES) {
            messages.add(message);
        }
    }

    @Override
    public void note(String message) {
        warn(message);
    }

    @Override
    public void progress(String name, long done, long known) {
        step = new Step(name, done, known);
    }

    public Step step() {
        return step;
    }

    synchronized List<String> messages() {
        return List.copyOf(messages);
    }
}
