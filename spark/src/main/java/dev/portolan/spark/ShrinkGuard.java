package dev.portolan.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.publish.RecentSizes;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Stops a write that would lose too many URLs, as one does after an outage upstream. The sizes of earlier writes stand
 * in a hidden file, so that no part need be read.
 */
final class ShrinkGuard {
    private static final String LEDGER = ".sitemap-sizes";
    private static final Pattern LINE = Pattern.compile("(?m)^([0-9]{1,12}) ([0-9]{1,18})$");

    private final Folder folder;
    private final RecentSizes earlier;

    ShrinkGuard(Folder folder, Options options) throws IOException {
        this.folder = folder;
        Map<Instant, Long> byHour = new HashMap<>();
        if (!options.allowShrink() && folder.has(FileNames.ENTRY) && folder.has(LEDGER)) {
            LINE.matcher(new String(folder.read(LEDGER), UTF_8))
                    .results()
                    .forEach(line -> byHour.put(
                            Instant.ofEpochSecond(Long.parseLong(line.group(1))), Long.valueOf(line.group(2))));
        }
        this.earlier = new RecentSizes(byHour);
    }

    /** Throws {@link IllegalStateException} if so many URLs are too few. */
    void check(long size) {
        Optional<String> objection = earlier.objectionTo(size);
        if (objection.isPresent()) {
            throw new IllegalStateException("The sitemap in " + folder + " " + objection.get()
                    + ", so nothing was published. If that is intended, write once with the option allowShrink.");
        }
    }

    /** Has later writes measured against a sitemap of so many URLs. */
    void note(long size, Instant now, Staging staging) throws IOException {
        StringBuilder lines = new StringBuilder();
        new TreeMap<>(earlier.with(size, now).byHour())
                .forEach((hour, most) -> lines.append(hour.getEpochSecond() + " " + most + "\n"));
        staging.replace(LEDGER, lines.toString().getBytes(UTF_8));
    }
}
