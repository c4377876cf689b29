package dev.portolan.builder.source.list;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.source.table.Claims;
import dev.portolan.builder.state.Place;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.Listed;
import dev.portolan.protocol.read.SitemapReader;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A sitemap, index or feed as an open source. One that cannot be read whole fails the build. */
final class ListedSitemap implements Source.Opened {
    private final Closeable origin;
    private final boolean remote;
    private final SitemapReader reader;
    private final List<Finding> problems = new ArrayList<>();
    private @Nullable Listed first;

    private ListedSitemap(List<SitemapSource> sources, Closeable origin, boolean remote) throws IOException {
        this.origin = origin;
        this.remote = remote;
        this.reader = SitemapReader.of(sources).onProblem(this::notice).open();
    }

    /** {@code origin} is closed with the source. */
    static ListedSitemap open(List<SitemapSource> sources, Closeable origin, boolean remote) throws IOException {
        ListedSitemap sitemap = new ListedSitemap(sources, origin, remote);
        try {
            sitemap.first = sitemap.reader.next();
            return sitemap;
        } catch (IOException | RuntimeException e) {
            sitemap.close();
            throw e;
        }
    }

    private void notice(Finding problem) {
        if (problem.damage() == Damage.FILE) {
            String message = problem.place() + ": " + problem.message();
            throw remote
                            && List.of(Code.UNREADABLE, Code.HTTP_ERROR, Code.TRUNCATED)
                                    .contains(problem.code())
                    ? Failure.unavailable(message)
                    : Failure.badInput(message);
        }
        problems.add(problem);
    }

    @Override
    public Optional<Url> site() {
        return Optional.ofNullable(first).map(listed -> listed.entry().loc().root());
    }

    @Override
    public void read(SourceContext context) throws IOException {
        for (Listed listed = first; listed != null; listed = reader.next()) {
            tellProblems(context);
            Claims.add(context, listed.entry(), "", new Place(listed.file(), listed.line(), null));
        }
        tellProblems(context);
    }

    private void tellProblems(SourceContext context) throws IOException {
        for (Finding problem : problems) {
            Place place = new Place(problem.place().file(), problem.place().line(), null);
            context.listener().warn(place + ": " + problem.message());
            if (problem.damage() == Damage.ENTRY
                    && (problem.code() == Code.INVALID_URL || problem.code() == Code.URL_TOO_LONG)) {
                context.sightings().add(Sighting.Skipped.invalid(problem.message(), place));
            }
        }
        problems.clear();
    }

    @Override
    public void close() throws IOException {
        try (origin) {
            reader.close();
        }
    }
}
