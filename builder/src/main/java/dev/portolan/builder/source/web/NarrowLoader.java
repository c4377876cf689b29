package dev.portolan.builder.source.web;

import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.source.crawl.Loader;
import dev.portolan.builder.state.PageStore;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;

/** A loader that keeps to the wanted addresses, wherever redirects and canonicals lead. */
record NarrowLoader(Loader whole, Predicate<Url> wanted) implements Loader {
    private static final Skip UNWANTED = new Skip(SkipReason.OUT_OF_SCOPE, "was not asked for");

    @Override
    public Optional<Skip> againstLoading(Url url) {

        return wanted.test(url) ? whole.againstLoading(url) : Optional.of(UNWANTED);
    }

    @Override
    public String name() {
        return whole.name();
    }

    @Override
    public PageStore store() {
        return whole.store();
    }

    @Override
    public int threads() {
        return whole.threads();
    }

    @Override
    public Loaded load(Url url) throws IOException {
        return whole.load(url);
    }

    @Override
    public Optional<Skip> againstListing(Url url) {
        return whole.againstListing(url);
    }

    @Override
    public boolean isFinite() {
        return whole.isFinite();
    }

    @Override
    public Optional<FirstDate> firstDate(Url url, Optional<W3cDate> modifiedAt) throws IOException {
        return whole.firstDate(url, modifiedAt);
    }

    @Override
    public void whileWaiting() throws IOException {
        whole.whileWaiting();
    }
}
