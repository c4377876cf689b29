package dev.portolan.report.links;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.output.Addon;
import dev.portolan.builder.page.Link;
import dev.portolan.builder.page.PageDetails;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.Trait;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.SourceContext;
import dev.portolan.builder.state.PageStore;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.sort.RecordSorter;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Checks what a build's pages load and link to beyond the pages that it read. The report then shows what is broken. */
public final class LinkCheck implements Addon {
    private static final int WARNINGS = 10;

    /** What is checked. */
    public enum Reach {
        /** The site's own images, scripts, stylesheets, linked files and fragments. */
        INTERNAL,
        /** Whatever lies outside the site. */
        EXTERNAL
    }

    private final Set<Reach> reach;

    public LinkCheck(Set<Reach> reach) {
        this.reach = Set.copyOf(reach);
    }

    @Override
    public void inspect(List<Source.Opened> sources, List<PageStore> stores, SourceContext context) throws IOException {
        Listener listener = context.listener();
        if (stores.isEmpty()) {
            listener.warn("no link was checked, as this build read no page. Crawl the site or scan its folder.");
            return;
        }
        try (OwnFiles files = new OwnFiles(sources, stores, context);
                RecordSorter targets = new RecordSorter(context.state().scratch());
                Checks checks = new Checks(listener);
                OutsideHosts hosts = new OutsideHosts(context, checks)) {
            for (PageStore store : stores) {
                store.forEachRead((url, read) -> collect(store.addresses(), read, files, targets));
            }
            Fragments fragments = new Fragments(stores, files);
            String last = "";
            for (RecordCursor cursor = targets.sorted(); cursor.next(); ) {
                String address = cursor.key();
                if (address.equals(last)) {
                    continue;
                }
                last = address;
                int hash = address.indexOf('#');
                Url url = Url.ofNormalForm(hash < 0 ? address : address.substring(0, hash));
                if (hash >= 0) {
                    checks.done(fragments.check(url, address.substring(hash + 1)));
                } else if (files.covers(url)) {
                    checks.start(() -> checks.done(files.check(url)));
                } else {
                    hosts.add(url);
                }
            }
            hosts.finish();
            List<LinkFault> faults = checks.awaitAll();
            CheckedLinks result = new CheckedLinks(
                    reach.contains(Reach.INTERNAL), reach.contains(Reach.EXTERNAL), checks.count(), faults);
            result.store(context.state(), context.settings().clock().instant());
            tell(result, listener);
        }
    }

    private void collect(Addresses addresses, PageStore.Read read, OwnFiles files, RecordSorter targets) {
        PageFacts facts = requireNonNull(read.page().visit().facts());
        if (facts.is(Trait.OUR_CONTENTS)) {
            return;
        }
        boolean internal = reach.contains(Reach.INTERNAL);
        boolean external = reach.contains(Reach.EXTERNAL);
        boolean pageFollows = !read.page().visit().signals().directives().nofollow();
        Set<String> wanted = new HashSet<>();
        for (Link link : facts.links()) {
            Url url = addresses.ofLink(link.url());
            if (files.covers(url)
                    ? internal && files.needsCheck(url, pageFollows && link.followed())
                    : external && files.isOutside(url)) {
                wanted.add(url.toString());
            }
        }
        for (PageDetails.Resource file : read.details().resources()) {
            Url url = addresses.ofLink(file.url());
            if (files.covers(url) ? internal : external) {
                wanted.add(url.toString());
            }
        }
        for (PageDetails.Anchor anchor : read.details().anchors()) {
            if (internal && Fragments.namesElement(anchor.fragment())) {
                Url url = addresses.ofLink(facts.links().get(anchor.link()).url());
                if (files.covers(url)) {
                    wanted.add(url + "#" + anchor.fragment());
                }
            }
        }
        ByteWriter nothing = new ByteWriter(0);
        try {
            for (String address : wanted) {
                targets.add(address, nothing);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void tell(CheckedLinks result, Listener listener) {
        List<LinkFault> broken =
                result.faults().stream().filter(LinkFault::broken).toList();
        broken.stream()
                .limit(WARNINGS)
                .forEach(fault -> listener.warn("broken link: " + fault.address() + " " + fault.problem()));
        int unjudged = result.faults().size() - broken.size();
        listener.note(String.format(
                Locale.ROOT,
                "Links checked beyond the pages: %,d, of which %,d broken%s.%s",
                result.checked(),
                broken.size(),
                unjudged == 0 ? "" : String.format(Locale.ROOT, " and %,d not judged", unjudged),
                result.faults().isEmpty() ? "" : " 'portolan report' shows them with their pages."));
    }
}
