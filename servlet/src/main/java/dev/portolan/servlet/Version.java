package dev.portolan.servlet;

import dev.portolan.protocol.publish.RecentSizes;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is served between two generations: the files of one sitemap, and the parts that earlier indexes named. It holds
 * the content of each.
 *
 * @param files the sitemap's own files, then the replaced ones, those replaced last first
 * @param modified the second in which a file last changed
 * @param sizes what the next version is measured against
 */
record Version(Map<String, File> files, Instant modified, RecentSizes sizes) {
    static final Version NONE = new Version(Map.of(), Instant.EPOCH, RecentSizes.NONE);

    /** A crawler may come for a part long after it read the index. */
    private static final Duration KEEP_REPLACED = Duration.ofDays(1);
    /** Replaced parts may take this much room, or twice the sitemap's own if that is more. */
    private static final long MIN_ROOM_BYTES = 32 << 20;

    record File(Content content, Instant modified, @Nullable Instant replaced) {}

    boolean exists() {
        return !files.isEmpty();
    }

    @Nullable
    Content content(String name) {
        File file = files.get(name);
        return file == null ? null : file.content;
    }

    /** Tells whether any of these files is new, or has other bytes now. */
    boolean isChangedBy(Map<String, Content> contents) {
        return contents.entrySet().stream().anyMatch(each -> !each.getValue().equals(content(each.getKey())));
    }

    /** Returns the version that replaces this one, and takes over the caller's hold on the contents. */
    Version next(Map<String, Content> contents, Instant modified, RecentSizes sizes, Instant now) {
        Map<String, File> next = new LinkedHashMap<>();
        contents.forEach((name, content) -> {
            File old = files.get(name);
            next.put(
                    name,
                    new File(content, old != null && old.content.equals(content) ? old.modified : modified, null));
        });
        long room = Math.max(MIN_ROOM_BYTES, 2 * Math.max(ownBytes(files), ownBytes(next)));
        for (Map.Entry<String, File> each : files.entrySet()) {
            File old = each.getValue();
            Instant replaced = Objects.requireNonNullElse(old.replaced, now);
            if (!next.containsKey(each.getKey())) {
                room -= old.content.storedBytes();
                if (room >= 0 && !replaced.plus(KEEP_REPLACED).isBefore(now) && old.content.hold()) {
                    next.put(each.getKey(), new File(old.content, old.modified, replaced));
                }
            }
        }
        return new Version(next, modified, sizes);
    }

    private static long ownBytes(Map<String, File> files) {
        return files.values().stream()
                .filter(file -> file.replaced == null)
                .mapToLong(file -> file.content.storedBytes())
                .sum();
    }

    void release() {
        files.values().forEach(file -> file.content.release());
    }
}
