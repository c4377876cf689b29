package dev.portolan.protocol.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.Limits;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Format;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.read.scan.ReadLimits;
import dev.portolan.protocol.read.value.EntryReader;
import dev.portolan.protocol.read.walk.FileTask;
import dev.portolan.protocol.read.walk.SitemapFile;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks all that one file shows by itself. */
final class FileCheck implements FileTask {
    /** Six for each URL that a file may hold. */
    static final int MAX_FINDINGS = 300_000;

    private static final int PAGE_BYTES = 120;

    private final SitemapFile file;
    private final Output<FileFacts> out;
    private final Faults faults;
    private final StructureRules structure;
    private final ExtensionRules extensions;
    private final LocationRule location;
    private final Lastmods lastmods = new Lastmods();
    private @Nullable Node root;
    private Format format = Format.URLSET;
    private long entries;
    private int findings;
    private boolean broken;

    FileCheck(SitemapFile file, @Nullable Url servedAt, SitemapChecker options, Output<FileFacts> out)
            throws IOException {
        this.file = file;
        this.out = out;
        faults = new Faults(file.name(), this::finding);
        structure = new StructureRules(faults);
        extensions = new ExtensionRules(faults, options.clock);
        location = new LocationRule(file, servedAt, options.location, options.robots, faults);
        out.add(new FileFacts.Begin(file.name()), PAGE_BYTES);
        if (servedAt != null && !servedAt.toString().equals(file.name())) {
            String message = file.name() + " redirects to " + servedAt
                    + ", and Yandex will not follow; name that address instead";
            out.report(new Finding(Code.SITEMAP_REDIRECT, file.place(), message));
        }
        if (servedAt != null && options.robots != null && options.robots.blocks(servedAt)) {
            String message = "robots.txt forbids Googlebot to fetch " + servedAt + "; allow it there";
            out.report(new Finding(Code.SITEMAP_BLOCKED, file.place(), message));
        }
    }

    @Override
    public void start(Format format, Node root) {
        this.format = format;
        this.root = root;
        if (isProtocolXml()) {
            structure.attributes(root);
        }
        if (format == Format.INDEX && file.parent() != null) {
            String message = file.name() + " is itself an index, which Google refuses; list its sitemaps here instead";
            out.report(new Finding(Code.NESTED_INDEX, file.place(), message));
        }
    }

    private boolean isProtocolXml() {
        return format == Format.URLSET || format == Format.INDEX;
    }

    @Override
    public void entry(Node node, @Nullable Entry entry) throws IOException {
        if (findings > MAX_FINDINGS) {
            throw ReadLimits.exceeded(MAX_FINDINGS, "findings in one file");
        }
        if (!node.name().equals(EntryReader.entryName(format))) {
            if (node.isForeign()) {
                structure.foreign(node);
            }
            return;
        }
        if (++entries == Limits.MAX_URLS + 1) {
            tooMany(node);
        }
        if (isProtocolXml()) {
            structure.check(node);
        }
        if (entry != null) {
            usable(node, entry);
        }
    }

    private void tooMany(Node node) {
        if (format == Format.INDEX) {
            faults.add(Code.TOO_MANY_SITEMAPS, node, "the index lists more than 50,000 sitemaps; split it here");
        } else {
            faults.add(
                    Code.TOO_MANY_URLS,
                    node,
                    "the file has more than 50,000 URLs; split it and list the parts in an index");
        }
    }

    private void usable(Node node, Entry entry) throws IOException {
        Node loc = requireNonNullElse(node.child("loc"), node);
        location.check(loc, entry.loc());
        if (loc.value().length() < Limits.MIN_LOC_LENGTH && isProtocolXml()) {
            faults.add(
                    Code.SCHEMA_VALUE,
                    loc,
                    "the schema wants a URL of at least 12 characters; use the site's full name");
        }
        W3cDate lastmod = entry.lastmod();
        if (lastmod != null) {
            Node dated = requireNonNull(node.child("lastmod"));
            extensions.future(dated, lastmod);
            if (format != Format.INDEX) {
                lastmods.add(lastmod, dated, faults);
            }
        }
        if (format == Format.INDEX) {
            return;
        }
        List<Url> others = List.of();
        int bytes = PAGE_BYTES + entry.loc().toString().length();
        if (node.hasExtensions()) {
            extensions.check(node, entry);
            others = entry.alternates().stream()
                    .map(Alternate::href)
                    .filter(href -> !href.equals(entry.loc()))
                    .distinct()
                    .toList();
            bytes += others.isEmpty() ? 0 : node.weight();
        }
        out.add(new FileFacts.Page(entry.loc(), loc.line(), loc.column(), entry.news() != null, others), bytes);
    }

    @Override
    public void finding(Finding finding) {
        boolean fatal = finding.damage() == Damage.FILE;
        broken |= fatal;
        if (findings++ <= MAX_FINDINGS || fatal) {
            out.report(finding);
        }
    }

    @Override
    public void end(long bytes) {
        if (root != null && entries == 0 && !broken) {
            faults.add(
                    Code.EMPTY_SITEMAP,
                    root,
                    root.tag() + " lists nothing; add an entry, or stop publishing this file");
        }
        Place start = Place.startOf(file.name());
        String size = "the file has " + (broken ? "at least " : "") + Finding.count(bytes) + " bytes uncompressed";
        if (bytes > Limits.MAX_BYTES) {
            out.report(new Finding(Code.FILE_TOO_LARGE, start, size + ", over the limit of 52,428,800; split it"));
        } else if (bytes > Limits.PORTABLE_BYTES) {
            out.report(new Finding(
                    Code.OVER_10_MB, start, size + "; Baidu reads only 10 MB, so split it if Baidu matters"));
        }
        out.add(new FileFacts.End(format == Format.INDEX ? 0 : entries, lastmods), PAGE_BYTES);
    }
}
