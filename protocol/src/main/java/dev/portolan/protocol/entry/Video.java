package dev.portolan.protocol.entry;

import dev.portolan.protocol.url.Url;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A video on a page, with the fields that Google still reads. Make one with {@link #builder}.
 *
 * @param thumbnail a picture of it
 * @param title at most {@link #MAX_TITLE} characters are written
 * @param description at most {@link #MAX_DESCRIPTION} characters are written
 * @param content the media file; this or the player is required
 * @param player a page that plays it
 * @param duration in seconds, from 1 to {@link #MAX_DURATION}
 * @param expires when it stops being available
 * @param rating from 0.0 to 5.0
 * @param viewCount how often it was watched
 * @param published when it first appeared
 * @param tags at most {@link #MAX_TAGS} are written
 * @param familyFriendly whether SafeSearch may show it
 * @param countries where it may be shown, as ISO 3166 codes
 * @param requiresSubscription whether viewers must pay or sign in
 * @param uploader who uploaded it; at most {@link #MAX_UPLOADER} characters are written
 * @param uploaderInfo a page about the uploader
 * @param platforms on what it may be shown: web, mobile, tv
 * @param live whether it is a live stream
 */
public record Video(
        Url thumbnail,
        String title,
        String description,
        @Nullable Url content,
        @Nullable Url player,
        @Nullable Integer duration,
        @Nullable W3cDate expires,
        @Nullable Double rating,
        @Nullable Long viewCount,
        @Nullable W3cDate published,
        List<String> tags,
        @Nullable Boolean familyFriendly,
        @Nullable Restriction countries,
        @Nullable Boolean requiresSubscription,
        @Nullable String uploader,
        @Nullable Url uploaderInfo,
        @Nullable Restriction platforms,
        @Nullable Boolean live) {

    /** The most characters in a title. */
    public static final int MAX_TITLE = 100;
    /** The most characters in a description. */
    public static final int MAX_DESCRIPTION = 2048;
    /** The longest duration, in seconds: eight hours. */
    public static final int MAX_DURATION = 28_800;
    /** The most tags. */
    public static final int MAX_TAGS = 32;
    /** The most characters in an uploader's name. */
    public static final int MAX_UPLOADER = 255;

    /** Copies the tags. Values past a limit are cut or dropped when they are written, with a warning. */
    public Video {
        tags = List.copyOf(tags);
    }

    /** Starts a video from the fields that every video needs. */
    public static Builder builder(Url thumbnail, String title, String description) {
        return new Builder(thumbnail, title, description);
    }

    /**
     * A list of countries or platforms.
     *
     * @param allow true if only these may show the video, false if all but these may
     * @param values the countries or platforms
     */
    public record Restriction(boolean allow, List<String> values) {
        /** Copies the values. */
        public Restriction {
            values = List.copyOf(values);
        }
    }

    /** Collects a video's optional fields; null leaves one out. */
    public static final class Builder {
        private final Url thumbnail;
        private final String title;
        private final String description;
        private @Nullable Url content;
        private @Nullable Url player;
        private @Nullable Integer duration;
        private @Nullable W3cDate expires;
        private @Nullable Double rating;
        private @Nullable Long viewCount;
        private @Nullable W3cDate published;
        private List<String> tags = List.of();
        private @Nullable Boolean familyFriendly;
        private @Nullable Restriction countries;
        private @Nullable Boolean requiresSubscription;
        private @Nullable String uploader;
        private @Nullable Url uploaderInfo;
        private @Nullable Restriction platforms;
        private @Nullable Boolean live;

        private Builder(Url thumbnail, String title, String description) {
            this.thumbnail = thumbnail;
            this.title = title;
            this.description = description;
        }

        /** Sets the media file. A video needs this or a player. */
        public Builder content(@Nullable Url content) {
            this.content = content;
            return this;
        }

        /** Sets the page that plays it, which must not be the page that it is listed for. */
        public Builder player(@Nullable Url player) {
            this.player = player;
            return this;
        }

        /** Sets its length in seconds, from 1 to {@link Video#MAX_DURATION}. */
        public Builder duration(@Nullable Integer seconds) {
            this.duration = seconds;
            return this;
        }

        /** Sets when it stops being available. */
        public Builder expires(@Nullable W3cDate expires) {
            this.expires = expires;
            return this;
        }

        /** Sets its rating, from 0.0 to 5.0. */
        public Builder rating(@Nullable Double rating) {
            this.rating = rating;
            return this;
        }

        /** Sets how often it was watched. */
        public Builder viewCount(@Nullable Long viewCount) {
            this.viewCount = viewCount;
            return this;
        }

        /** Sets when it first appeared. */
        public Builder published(@Nullable W3cDate published) {
            this.published = published;
            return this;
        }

        /** Sets its tags, of which the first {@link Video#MAX_TAGS} are written. */
        public Builder tags(List<String> tags) {
            this.tags = tags;
            return this;
        }

        /** Sets whether SafeSearch may show it. Unless told, Google takes it that it may. */
        public Builder familyFriendly(@Nullable Boolean familyFriendly) {
            this.familyFriendly = familyFriendly;
            return this;
        }

        /** Sets where it may be shown, as ISO 3166 codes such as {@code GB}; by default, everywhere. */
        public Builder countries(@Nullable Restriction countries) {
            this.countries = countries;
            return this;
        }

        /** Sets whether viewers must pay or sign in. */
        public Builder requiresSubscription(@Nullable Boolean requiresSubscription) {
            this.requiresSubscription = requiresSubscription;
            return this;
        }

        /** Sets who uploaded it, and a page about them. */
        public Builder uploader(@Nullable String name, @Nullable Url info) {
            this.uploader = name;
            this.uploaderInfo = info;
            return this;
        }

        /** Sets on which of {@code web}, {@code mobile} and {@code tv} it may be shown; by default, on all. */
        public Builder platforms(@Nullable Restriction platforms) {
            this.platforms = platforms;
            return this;
        }

        /** Sets whether it is a live stream. */
        public Builder live(@Nullable Boolean live) {
            this.live = live;
            return this;
        }

        /** Returns the video. */
        public Video build() {
            return new Video(
                    thumbnail,
                    title,
                    description,
                    content,
                    player,
                    duration,
                    expires,
                    rating,
                    viewCount,
                    published,
                    tags,
                    familyFriendly,
                    countries,
                    requiresSubscription,
                    uploader,
                    uploaderInfo,
                    platforms,
                    live);
        }
    }
}
