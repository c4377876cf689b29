package dev.portolan.servlet;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Counts one kind of trouble in a generation and keeps a few examples, so that a million bad rows make one message. */
final class Notes implements Consumer<String> {
    private static final int EXAMPLES = 10;

    private final String what;
    private final List<String> examples = new ArrayList<>();
    private long count;

    Notes(String what) {
        this.what = what;
    }

    @Override
    public synchronized void accept(String note) {
        if (count++ < EXAMPLES) {
            // A note may quote a row, whose line breaks must not forge lines of the log.
            examples.add(note.replaceAll("\\p{Cntrl}|\\R", " "));
        }
    }

    synchronized void log(Object sitemap) {
        if (count > 0) {
            Settings.LOG.log(
                    System.Logger.Level.WARNING,
                    sitemap + ": " + what + ": " + count + "\n  " + String.join("\n  ", examples));
        }
    }
}
