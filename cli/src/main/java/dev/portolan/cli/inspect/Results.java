package dev.portolan.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.cli.terminal.ClosedPipe;
import dev.portolan.cli.terminal.Terminal;
import dev.portolan.protocol.finding.Finding;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.regex.Pattern;

/** Writes results of any size to stdout. */
final class Results {
    private static final int BUFFER_CHARS = 32 * 1024;
    private static final Pattern BREAKS = Pattern.compile("[\\n\\t\\uFFFE\\uFFFF\\p{Cs}]");

    /** Prints the results. */
    @FunctionalInterface
    interface Printing {
        void printTo(Writer out) throws IOException;
    }

    private Results() {}

    /**
     * Runs the printing, and keeps what it printed even if it fails.
     *
     * @return false if it was cut short because the reader of a pipe has had enough, as {@code head} has; that is no fault
     */
    static boolean print(Terminal terminal, Printing printing) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(terminal.outBytes(), UTF_8), BUFFER_CHARS);
        try {
            try {
                printing.printTo(out);
            } finally {
                out.flush();
            }
            return true;
        } catch (IOException e) {
            if (ClosedPipe.caused(e)) {
                return false;
            }
            throw e;
        }
    }

    /** Makes text from a file fit for one line of a terminal, and for XML. */
    static String oneLine(String text) {
        int printable = 0;
        while (printable < text.length()
                && !Character.isISOControl(text.charAt(printable))
                && text.charAt(printable) < Character.MIN_SURROGATE) {
            printable++;
        }
        return printable == text.length()
                ? text
                : BREAKS.matcher(Terminal.plain(text)).replaceAll("\uFFFD");
    }

    /** Returns a reader's problem as a warning shows it. */
    static String describe(Finding problem) {
        return oneLine(problem.place() + ": " + problem.message() + " [" + problem.code() + "]");
    }
}
