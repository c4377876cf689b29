package dev.portolan.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.rows.JsonValues;
import dev.portolan.builder.settings.Listener;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command's streams. Results go to stdout; progress, notes and warnings go to stderr. */
public final class Terminal implements Listener {
    /** A broken list could otherwise warn a million times. The rest are counted. */
    private static final int MAX_WARNINGS = 1000;

    private final InputStream in;
    private final OutputStream bytes;
    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean interactive;
    private final ProgressBar bar;
    private long warnings;
    private @Nullable IOException failedWrite;

    /** Keeps the failure that a {@link PrintWriter} swallows. */
    private final class Watched extends OutputStream {
        @Override
        public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] data, int offset, int length) {
            try {
                bytes.write(data, offset, length);
            } catch (IOException e) {
                failedWrite = e;
            }
        }
    }

    /** Progress and colour appear only if {@code interactive}. */
    public Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive) {
        this.in = in;
        this.bytes = out;
        this.out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(new Watched(), UTF_8)));
        this.err = new PrintWriter(new OutputStreamWriter(err, UTF_8), true);
        this.interactive = interactive;
        this.bar = new ProgressBar(this.err);
    }

    /** Returns the process's own streams. The launcher tells whether stderr is a terminal, which Java cannot. */
    public static Terminal ofProcess() {
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Boolean.getBoolean("portolan.terminal"));
    }

    public InputStream in() {
        return in;
    }

    /** Returns stdout for text, after taking any progress bar away. */
    public synchronized PrintWriter out() {
        bar.clear();
        return out;
    }

    /** Returns stdout for bulk output. It is not buffered, and a write throws once the reader of a pipe has gone. */
    public synchronized OutputStream outBytes() {
        out().flush();
        return bytes;
    }

    public PrintWriter err() {
        return err;
    }

    /** Prints a line of results. Control characters that came from a site or a file cannot steer the terminal. */
    public void print(String line) {
        out().println(plain(line));
    }

    /** Prints maps, lists, strings, numbers and booleans as one JSON document. */
    public void printJson(Map<String, ? extends @Nullable Object> document) {
        out().println(JsonValues.toText(document));
    }

    public void error(String message) {
        tell("error: ", "31", message);
    }

    @Override
    public synchronized void warn(String message) {
        if (++warnings <= MAX_WARNINGS) {
            tell("warning: ", "33", message);
        }
    }

    @Override
    public void note(String message) {
        tell("", "0", message);
    }

    private synchronized void tell(String label, String colour, String message) {
        out().flush();
        boolean coloured = interactive && System.getenv("NO_COLOR") == null;
        err.println((coloured ? "\u001B[" + colour + "m" + label + "\u001B[0m" : label) + plain(message));
    }

    @Override
    public void progress(String step, long done, long known) {
        if (interactive) {
            synchronized (this) {
                bar.show(step, done, known);
            }
        }
    }

    /** Ends the command's output. */
    public synchronized void flush() {
        if (warnings > MAX_WARNINGS) {
            tell("warning: ", "33", (warnings - MAX_WARNINGS) + " more warnings were not shown.");
            warnings = 0;
        }
        out().flush();
    }

    /** Returns why text that was printed to stdout is lost, as on a full disk. */
    public Optional<IOException> lostOutput() {
        return Optional.ofNullable(failedWrite).filter(failure -> !ClosedPipe.caused(failure));
    }

    /** Replaces control characters other than line ends and tabs. */
    public static String plain(String text) {
        return text.chars().anyMatch(c -> Character.isISOControl(c) && c != '\n' && c != '\t')
                ? text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "\uFFFD")
                : text;
    }
}
