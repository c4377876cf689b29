package dev.portolan.cli.terminal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;

/** Tells that the reader of a pipe has had enough, as {@code head} has, which is no fault. */
public final class ClosedPipe {
    private ClosedPipe() {}

    /** Java has no type for EPIPE, only the system's words for it, which are in the user's language. */
    public static boolean caused(IOException failure) {
        String message = String.valueOf(failure.getMessage());
        if (message.matches("(?i)broken pipe|the pipe (?:is being closed|has been ended)")) {
            return true;
        }
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException sample) {
            return message.equals(sample.getMessage());
        }
    }
}
