package dev.portolan.report.advice;

import dev.portolan.builder.rules.SkipReason;
import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.site.Page;
import dev.portolan.report.site.Site;
import dev.portolan.report.site.Spool;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Checks the hreflang links of the listed pages against each other. */
final class Translations {
    private final Site site;
    private final Spool spool;
    private final long[] places;
    private final BitSet read = new BitSet();

    /** One hreflang link; {@code page} is {@link Site#NONE} for another site's. */
    private record Version(String hreflang, int page, int addressHash) {}

    Translations(Site site, Spool spool) {
        this.site = site;
        this.spool = spool;
        this.places = new long[site.size()];
    }

    void add(Page page) {
        read.set(page.id());
        List<Alternate> alternates = page.signals().alternates();
        if (!alternates.isEmpty()) {
            places[page.id()] = spool.add(new ByteWriter().putList(alternates, (out, link) -> {
                Url url = page.addresses().ofLink(link.href());
                int id = site.findLinked(url);
                id = id != Site.NONE && site.reason(id) == SkipReason.DUPLICATE ? site.target(id) : id;
                out.putString(link.hreflang()).putInt(id).putInt(url.hashCode());
            }));
        }
    }

    private List<Version> versionsOf(int page) {
        return places[page] == 0
                ? List.of()
                : spool.read(places[page]).getList(in -> new Version(in.getString(), in.getInt(), in.getInt()));
    }

    List<String> faultsOf(int page) {
        List<Version> versions = versionsOf(page);
        if (versions.isEmpty()) {
            return List.of();
        }
        Set<String> faults = new LinkedHashSet<>();
        Map<String, Version> byCode = new HashMap<>();
        for (Version version : versions) {
            Version earlier = byCode.putIfAbsent(version.hreflang.toLowerCase(Locale.ROOT), version);
            if (!Alternate.isValidHreflang(version.hreflang)) {
                faults.add(Adviser.quote(version.hreflang) + " is no valid code");
            } else if (earlier != null
                    && (version.page == Site.NONE
                            ? earlier.addressHash != version.addressHash
                            : earlier.page != version.page)) {
                faults.add(version.hreflang + " names two pages");
            } else if (version.page != Site.NONE && version.page != page) {
                String other = site.url(version.page).pathAndQuery();
                if (PageChecks.isUnfit(site, version.page)) {
                    faults.add(other + " " + site.describe(version.page));
                } else if (read.get(version.page)
                        && !version.hreflang.equalsIgnoreCase("x-default")
                        && !names(versionsOf(version.page), page)) {
                    faults.add(other + " does not link back");
                }
            }
        }
        if (!names(versions, page)) {
            faults.add("does not list itself");
        }
        return List.copyOf(faults);
    }

    private static boolean names(List<Version> versions, int page) {
        return versions.stream().anyMatch(version -> version.page == page);
    }
}
