package dev.portolan.builder.failure;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** A job that cannot be done. The message is for the user: what went wrong, where, and how to mend it. */
public final class Failure extends RuntimeException {
    /** Whose turn it is. */
    public enum Kind {
        /** All ran, but the result is not fit to publish. */
        REFUSED,
        /** A setting or an input file is wrong. */
        BAD_INPUT,
        /** The site, a service or the disk failed; trying later may work. */
        UNAVAILABLE
    }

    /** Whose turn it is. */
    private final Kind kind;

    private Failure(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    /** Returns a failure of the kind {@link Kind#REFUSED}. */
    public static Failure refused(String message) {
        return new Failure(Kind.REFUSED, message);
    }

    /** Returns a failure of the kind {@link Kind#BAD_INPUT}. */
    public static Failure badInput(String message) {
        return new Failure(Kind.BAD_INPUT, message);
    }

    /** Returns a failure of the kind {@link Kind#UNAVAILABLE}. */
    public static Failure unavailable(String message) {
        return new Failure(Kind.UNAVAILABLE, message);
    }

    /** Returns whose turn it is, and so whether trying again may help. */
    public Kind kind() {
        return kind;
    }

    /** Says what an I/O error means. Many of the JDK's messages are a bare path, with the cause in the class name. */
    public static String describe(IOException error) {
        String meaning = error instanceof NoSuchFileException
                ? ": no such file or folder"
                : error instanceof AccessDeniedException
                        ? ": permission denied"
                        : error instanceof FileAlreadyExistsException || error instanceof NotDirectoryException
                                ? ": is a file, not a folder"
                                : "";
        return requireNonNullElse(error.getMessage(), error.getClass().getSimpleName()) + meaning;
    }
}
