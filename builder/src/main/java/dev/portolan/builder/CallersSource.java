package dev.portolan.builder;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.table.Claims;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.sort.Background;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes what an {@link EntrySource} hands over into claims. Messages place an entry by its number, as a line. */
record CallersSource(String name, EntrySource entries) implements Source {
    @Override
    public Opened open(BuildSettings settings, Listener listener) {
        return this::read;
    }

    private void read(SourceContext context) throws IOException {
        Taker taker = new Taker(context);
        try {
            entries.read(taker);
        } catch (RuntimeException e) {
            taker.rethrowOurs();
            throw e;
        } catch (InterruptedException | InterruptedIOException e) {
            throw Background.interrupted();
        } catch (Exception e) {
            throw (Failure)
                    Failure.unavailable("the source " + name + " failed: " + e).initCause(e);
        }
        taker.rethrowOurs();
        if (taker.count == 0) {
            context.listener().warn(name + " holds no URL.");
        }
    }

    private final class Taker implements Consumer<Entry> {
        private final SourceContext context;
        private long count;
        private @Nullable IOException failure;

        Taker(SourceContext context) {
            this.context = context;
        }

        @Override
        public synchronized void accept(Entry entry) {
            try {
                Claims.add(context, entry, "", new Place(name, ++count, null));
            } catch (IOException e) {
                failure = e;
                throw new UncheckedIOException(e);
            }
        }

        /** A source that skips its bad rows would catch our full disk too, and so publish a part of its pages. */
        synchronized void rethrowOurs() throws IOException {
            if (failure != null) {
                throw failure;
            }
        }
    }
}
