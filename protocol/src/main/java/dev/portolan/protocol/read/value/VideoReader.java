package dev.portolan.protocol.read.value;

import static java.util.Objects.requireNonNullElse;

import dev.portolan.protocol.entry.Video;
import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.read.scan.Faults;
import dev.portolan.protocol.read.scan.Node;
import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Google's video extension. */
final class VideoReader {
    private static final Pattern SEPARATOR = Pattern.compile("\\s+");
    private static final Pattern COUNTRIES = Pattern.compile("(?:[A-Z]{2}(?: +[A-Z]{2})*+)?");
    private static final Pattern PLATFORMS = Pattern.compile("(?:(?:web|mobile|tv)(?: (?:web|mobile|tv))*+)?");

    private final Faults faults;
    private final Values values;

    VideoReader(Faults faults, Values values) {
        this.faults = faults;
        this.values = values;
    }

    @Nullable
    Video read(Node node) {
        Url thumbnail = values.url(values.required(node, "video:thumbnail_loc"));
        Node title = values.required(node, "video:title");
        Node description = values.required(node, "video:description");
        Node content = node.child("video:content_loc");
        Node player = node.child("video:player_loc");
        if (content == null && player == null) {
            String message = "<video:video> has neither <video:content_loc> nor <video:player_loc>; add one";
            faults.add(Code.MISSING_ELEMENT, node, message);
        }
        Long duration = values.whole(node.child("video:duration"), 1, Video.MAX_DURATION);
        Node uploader = node.child("video:uploader");
        String info = uploader == null ? null : uploader.attributes().get("info");
        // The optional values are read even for a video that is dropped, so that their faults are reported.
        Video video = Video.builder(
                        requireNonNullElse(thumbnail, Url.ofNormalForm("")),
                        title == null ? "" : title.value(),
                        description == null ? "" : description.value())
                .content(values.url(content))
                .player(values.url(player))
                .duration(duration == null ? null : duration.intValue())
                .expires(values.date(node.child("video:expiration_date")))
                .rating(values.decimal(node.child("video:rating"), 5, Code.INVALID_VALUE))
                .viewCount(values.whole(node.child("video:view_count"), 0, Long.MAX_VALUE))
                .published(values.date(node.child("video:publication_date")))
                .tags(node.children("video:tag").stream().map(Node::value).toList())
                .familyFriendly(values.yesOrNo(node.child("video:family_friendly")))
                .countries(restriction(node.child("video:restriction"), COUNTRIES, "country codes like US CA"))
                .requiresSubscription(values.yesOrNo(node.child("video:requires_subscription")))
                .uploader(
                        uploader == null ? null : uploader.value(),
                        uploader == null || info == null ? null : values.url(uploader.as(uploader.name(), info)))
                .platforms(restriction(node.child("video:platform"), PLATFORMS, "web, mobile or tv"))
                .live(values.yesOrNo(node.child("video:live")))
                .build();
        return thumbnail == null || title == null || description == null ? null : video;
    }

    private Video.@Nullable Restriction restriction(@Nullable Node node, Pattern form, String words) {
        String relationship = node == null ? null : values.requiredAttribute(node, "relationship", "allow");
        if (node == null || relationship == null) {
            return null;
        }
        if (!relationship.equals("allow") && !relationship.equals("deny")) {
            String message =
                    node.tag() + " has the relationship " + Finding.quote(relationship) + "; write allow or deny";
            faults.add(Code.INVALID_ATTRIBUTE, node, Damage.VALUE, message);
            return null;
        }
        if (!form.matcher(node.value()).matches()) {
            values.invalid(node, "write " + words + ", with a space between them");
            return null;
        }
        values.unpadded(node);
        return new Video.Restriction(
                relationship.equals("allow"),
                node.value().isEmpty() ? List.of() : List.of(SEPARATOR.split(node.value())));
    }
}
