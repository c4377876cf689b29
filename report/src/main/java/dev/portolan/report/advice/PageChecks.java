package dev.portolan.report.advice;

import dev.portolan.builder.page.PageDetails;
import dev.portolan.builder.page.Trait;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.state.StoredPage;
import dev.portolan.protocol.url.Url;
import dev.portolan.report.site.BrokenLinks;
import dev.portolan.report.site.Page;
import dev.portolan.report.site.Site;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The faults that one page shows by itself. */
final class PageChecks {
    static final int MAX_TITLE = 70;
    static final int MAX_DESCRIPTION = 160;
    static final int LEAST_WORDS = 50;
    static final int MAX_MILLIS = 1000;

    /** Googlebot reads no more. */
    static final int MAX_BYTES = 2 << 20;

    private final Site site;
    private final Page page;
    private final Map<Topic, String> found = new EnumMap<>(Topic.class);

    private PageChecks(Site site, Page page) {
        this.site = site;
        this.page = page;
    }

    /** Says what is wrong, by topic. What a search result shows matters only for a listed page. */
    static Map<Topic, String> of(Site site, Page page, List<String> brokenLinks) {
        PageChecks checks = new PageChecks(site, page);
        checks.noteAny(
                Topic.BROKEN_LINKS, brokenLinks.stream().map(checks::brief).toList());
        checks.checkLinks();
        if (site.isListed(page.id()) || site.reason(page.id()) == SkipReason.NOT_CANONICAL) {
            checks.checkCanonical();
        }
        if (site.isListed(page.id())) {
            checks.checkText();
            checks.checkDelivery();
            checks.checkFiles();
        }
        return checks.found;
    }

    private void checkLinks() {
        List<String> redirects = new ArrayList<>(0);
        for (int target : page.targets()) {
            if (target != Site.NONE && site.reason(target) == SkipReason.REDIRECT && site.target(target) != Site.NONE) {
                redirects.add(site.url(target).pathAndQuery() + " → "
                        + site.url(site.target(target)).pathAndQuery());
            }
        }
        noteAny(Topic.LINKS_TO_REDIRECTS, redirects);
        noteAny(Topic.INVALID_LINKS, page.facts().badLinks());
    }

    private void checkCanonical() {
        List<Url> canonicals = page.signals().canonicals().stream()
                .map(page.addresses()::toPublic)
                .distinct()
                .toList();
        int target = canonicals.size() == 1 ? site.find(canonicals.get(0)) : Site.NONE;
        if (!page.facts().badCanonical().isEmpty()) {
            found.put(Topic.CANONICAL_FAULTS, "names '" + page.facts().badCanonical() + "', which is no web address");
        } else if (canonicals.size() > 1) {
            found.put(Topic.CANONICAL_FAULTS, "names both " + canonicals.get(0) + " and " + canonicals.get(1));
        } else if (target != Site.NONE && target != page.id() && isUnfit(site, target)) {
            found.put(
                    Topic.CANONICAL_FAULTS,
                    "names " + brief(site.url(target).toString()) + ", which " + site.describe(target));
        }
    }

    /** Tells whether the address is known to be no page that a search engine would index. */
    static boolean isUnfit(Site site, int id) {
        SkipReason reason = site.reason(id);
        return reason == SkipReason.REDIRECT
                || reason == SkipReason.NOT_FOUND
                || reason == SkipReason.SOFT_404
                || reason == SkipReason.NOINDEX
                || reason == SkipReason.NOT_CANONICAL
                || reason == SkipReason.ROBOTS_TXT
                || reason == SkipReason.UNREACHABLE;
    }

    private void checkText() {
        PageDetails details = page.details();
        checkLength(page.facts().title(), MAX_TITLE, Topic.MISSING_TITLE, Topic.LONG_TITLE, "no title");
        checkLength(
                details.description(),
                MAX_DESCRIPTION,
                Topic.MISSING_DESCRIPTION,
                Topic.LONG_DESCRIPTION,
                "no meta description");
        if (details.headings().stream().noneMatch(heading -> heading.startsWith("1"))) {
            found.put(Topic.MISSING_H1, "no h1");
        }
        boolean hasOtherContent =
                page.facts().is(Trait.LISTING) || !page.facts().videos().isEmpty();
        if (details.words() < LEAST_WORDS && !hasOtherContent) {
            found.put(Topic.THIN_CONTENT, details.words() + (details.words() == 1 ? " word" : " words"));
        }
    }

    private void checkLength(String text, int most, Topic missing, Topic tooLong, String lack) {
        int length = text.codePointCount(0, text.length());
        if (text.isBlank()) {
            found.put(missing, lack);
        } else if (length > most) {
            found.put(tooLong, length + " characters: " + Adviser.quote(text));
        }
    }

    private void checkDelivery() {
        StoredPage.Version version = page.stored().version();
        if (version.millis() > MAX_MILLIS) {
            found.put(
                    Topic.SLOW_PAGES,
                    String.format(Locale.ROOT, "%.1f s until the first byte", version.millis() / 1000.0));
        }
        if (version.bytes() > MAX_BYTES) {
            found.put(Topic.HUGE_PAGES, String.format(Locale.ROOT, "%.1f MB of HTML", version.bytes() / 1048576.0));
        }
    }

    private void checkFiles() {
        List<String> insecure = new ArrayList<>(0);
        List<String> undescribed = new ArrayList<>(0);
        for (PageDetails.Resource file : page.details().resources()) {
            Url url = page.addresses().toPublic(file.url());
            // A relative address on a crawled http copy of the site is https on the public one.
            if (page.url().scheme().equals("https")
                    && url.scheme().equals("http")
                    && !url.sameOrigin(page.addresses().crawled())) {
                insecure.add(BrokenLinks.kindOf(file) + " " + url);
            }
            if (file.lacksAlt()) {
                undescribed.add(brief(url.toString()));
            }
        }
        noteAny(Topic.MIXED_CONTENT, insecure);
        noteAny(Topic.MISSING_ALT, undescribed);
    }

    private void noteAny(Topic topic, List<String> examples) {
        if (!examples.isEmpty()) {
            found.put(topic, Adviser.someOf(examples));
        }
    }

    /** Leaves out the page's own origin. */
    private String brief(String address) {
        String origin = page.url().origin();
        return address.startsWith(origin + "/") ? address.substring(origin.length()) : address;
    }
}
