package dev.portolan.report.site;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.page.PageDetails;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.Signals;
import dev.portolan.builder.page.Trait;
import dev.portolan.builder.rules.Addresses;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.state.PageStore;
import dev.portolan.builder.state.StoredPage;
import dev.portolan.protocol.url.Url;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One HTML page that answered 200, while the survey is at it.
 *
 * @param id its number in the {@link Site}
 * @param url its public address
 * @param stored its answer
 * @param facts what a build knows of it
 * @param details the rest
 * @param addresses maps the addresses that it names to public ones
 * @param targets for each of its links, the number of the address that it reaches, or {@link Site#NONE}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Page(
        int id, Url url, StoredPage stored, PageFacts facts, PageDetails details, Addresses addresses, int[] targets) {
    /** Addresses with these verdicts were not read by the last build, whatever an earlier one stored. */
    private static final Set<SkipReason> UNREAD = EnumSet.of(
            SkipReason.NOT_FOUND,
            SkipReason.UNREACHABLE,
            SkipReason.DENIED,
            SkipReason.CHALLENGE,
            SkipReason.LIMIT,
            SkipReason.NEVER_SEEN,
            SkipReason.NOFOLLOW,
            SkipReason.ACTION);

    /** Hands over each page of the site once. */
    public static void forEach(Site site, Consumer<Page> consumer) {
        BitSet seen = new BitSet();
        for (PageStore store : site.stores()) {
            Addresses addresses = store.addresses();
            store.forEachRead((crawled, read) -> {
                Url url = addresses.toPublic(crawled);
                int id = site.find(url);
                PageFacts facts = requireNonNull(read.page().visit().facts());
                if (id == Site.NONE
                        || seen.get(id)
                        || UNREAD.contains(site.reason(id))
                        || facts.is(Trait.OUR_CONTENTS)) {
                    return;
                }
                seen.set(id);
                int[] targets = new int[facts.links().size()];
                for (int i = 0; i < targets.length; i++) {
                    targets[i] = site.findLinked(
                            addresses.ofLink(facts.links().get(i).url()));
                }
                consumer.accept(new Page(id, url, read.page(), facts, read.details(), addresses, targets));
            });
        }
    }

    /** Returns what its headers and its head tell search engines. */
    public Signals signals() {
        return stored.visit().signals();
    }
}
