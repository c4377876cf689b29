package dev.portolan.builder.page;

import dev.portolan.protocol.entry.Image;
import dev.portolan.protocol.entry.News;
import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a build needs to know of an HTML page. The rest, for reports, is in {@link PageDetails}.
 *
 * @param title its title, or ""
 * @param language its language tag, or ""
 * @param signals its robots tags, canonical and hreflang links
 * @param badCanonical a canonical that is no web address and so was ignored, or ""
 * @param refresh where it sends its visitors at once, by meta refresh or a one-line script
 * @param links its links, one for each address, in order
 * @param badLinks its web links that are no usable address
 * @param modified the date of change that it states
 * @param images the images in its main content
 * @param videos its videos
 * @param news what it is as a news article, however old
 * @param fingerprint stands for its content
 * @param shape a hash of its text and main links with its own address taken out, alike for all a catch-all's answers
 * @param traits what it is like
 */
public record PageFacts(
        String title,
        String language,
        Signals signals,
        String badCanonical,
        @Nullable Url refresh,
        List<Link> links,
        List<String> badLinks,
        @Nullable W3cDate modified,
        List<Image> images,
        List<Video> videos,
        @Nullable News news,
        Fingerprint fingerprint,
        int shape,
        Set<Trait> traits) {

    public PageFacts withoutModified() {
        return new PageFacts(
                title,
                language,
                signals,
                badCanonical,
                refresh,
                links,
                badLinks,
                null,
                images,
                videos,
                news,
                fingerprint,
                shape,
                traits);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
