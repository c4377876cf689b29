package dev.portolan.cli.terminal;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.Map;
import picocli.CommandLine;

/** Turns whatever ends a command into a plain message and an exit status. */
public final class Errors {
    private final Terminal terminal;
    private final boolean json;

    /** With {@code json}, stdout also gets its one document: {@code {"error": "..."}}. */
    public Errors(Terminal terminal, boolean json) {
        this.terminal = terminal;
        this.json = json;
    }

    /** Reads the value of an option that is an address. */
    public static Url parseUrl(String text) {
        try {
            return Url.parse(text);
        } catch (InvalidUrlException e) {
            throw new CommandLine.TypeConversionException(e.getMessage());
        }
    }

    public int wrongUsage(CommandLine.ParameterException error) {
        String suggestions = error instanceof CommandLine.UnmatchedArgumentException unmatched
                        && !unmatched.getSuggestions().isEmpty()
                ? " Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?"
                : "";
        return end(
                describe(error) + "." + suggestions + "\nSee '"
                        + error.getCommandLine().getCommandSpec().qualifiedName() + " --help'.",
                ExitStatus.BAD_INPUT);
    }

    private static String describe(CommandLine.ParameterException error) {
        if (error instanceof CommandLine.UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            if (unmatched.isUnknownOption()) {
                // What follows a mistyped option may be a password, so only the option is quoted.
                return "Unknown option: " + word.split("=", 2)[0];
            }
            if (error.getCommandLine().getParent() == null) {
                return "Unknown command: " + word;
            }
        }
        return String.valueOf(error.getMessage());
    }

    public int report(Exception error) {
        if (error instanceof Failure failure) {
            return end(String.valueOf(failure.getMessage()), ExitStatus.of(failure));
        }
        if (error instanceof InvalidUrlException || error instanceof InvalidPathException) {
            return end(String.valueOf(error.getMessage()), ExitStatus.BAD_INPUT);
        }
        if ((error instanceof UncheckedIOException ? error.getCause() : error) instanceof IOException cause) {
            return end(Failure.describe(cause), ExitStatus.UNAVAILABLE);
        }
        if (Boolean.getBoolean("portolan.debug")) {
            error.printStackTrace(terminal.err());
        }
        return end(
                "Portolan has a fault: " + error
                        + ". Run it again with JAVA_OPTS=-Dportolan.debug=true and report what it prints.",
                ExitStatus.UNAVAILABLE);
    }

    private int end(String message, int status) {
        terminal.error(message);
        if (json) {
            terminal.printJson(Map.of("error", message));
        }
        return status;
    }
}
