package dev.portolan.builder.source;

import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Something that knows addresses of a site. */
public interface Source {
    /** Gets ready to read, which may take a request or two. The site's state is not yet open. */
    Opened open(BuildSettings settings, Listener listener) throws IOException;

    /**
     * The way into a crawled host.
     *
     * @param fetcher keeps the crawl's pace and sends its credentials; the source closes it
     * @param robots the rules that the crawl obeyed
     */
    record Access(Fetcher fetcher, RobotsTxt robots) {}

    /** A source within one build. */
    interface Opened extends Closeable {
        /** Reports all that it knows. If it throws, nothing is published. */
        void read(SourceContext context) throws IOException;

        /** Returns the site's address, if it can tell; that counts when the user gave no base URL. */
        default Optional<Url> site() {
            return Optional.empty();
        }

        /** Returns the folder that it reads, where the sitemap goes unless the user says otherwise. */
        default Optional<Path> folder() {
            return Optional.empty();
        }

        /** Returns the public site's robots.txt, if it has seen that. */
        default Optional<RobotsTxt> publicRobots() {
            return Optional.empty();
        }

        /** Returns the way to make more requests to its {@link #site}, if it crawls. */
        default Optional<Access> access() {
            return Optional.empty();
        }

        /** Tells whether the user's headers and password are meant for this address's host. */
        default boolean isOwnerOfHeaders(Url url) {
            return false;
        }

        @Override
        default void close() throws IOException {}
    }
}
