package dev.portolan.search.webmaster;

import dev.portolan.builder.failure.Failure;
import dev.portolan.search.engine.Engine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of asking one engine: a value or else an error, so that its failure does not stop the others.
 *
 * @param <T> what was asked for
 */
public record Reply<T>(
        Engine engine, @Nullable T value, @Nullable String error) {
    /** Something to ask of any engine. */
    @FunctionalInterface
    public interface Question<T> {
        T ask(WebmasterTools tools) throws IOException;
    }

    /** Asks each engine in turn. */
    public static <T> List<Reply<T>> fromEach(List<WebmasterTools> engines, Question<T> question) throws IOException {
        List<Reply<T>> replies = new ArrayList<>();
        for (WebmasterTools tools : engines) {
            try {
                replies.add(new Reply<>(tools.engine(), question.ask(tools), null));
            } catch (Failure failure) {
                replies.add(new Reply<>(tools.engine(), null, String.valueOf(failure.getMessage())));
            }
        }
        return replies;
    }

    public boolean failed() {
        return error != null;
    }
}
