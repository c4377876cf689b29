package dev.portolan.builder;

import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.PublishedFile;
import java.util.List;
import java.util.Map;

/**
 * What a build published, or in a dry run would have.
 *
 * @param sitemapUrl the address to hand to search engines
 * @param listed how many URLs the sitemap has
 * @param skipped how many were left out for each reason, the most frequent first, by stable codes such as {@code
 *     noindex} and {@code out-of-scope}
 * @param added how many URLs the sitemap before did not list
 * @param changed how many have a new lastmod
 * @param removed how many only the sitemap before listed
 * @param files the files in the output folder, {@code sitemap.xml} last
 */
public record BuildOutcome(
        Url sitemapUrl,
        long listed,
        Map<String, Long> skipped,
        long added,
        long changed,
        long removed,
        List<PublishedFile> files) {}
