package dev.portolan.builder.state;

import dev.portolan.builder.page.Fingerprint;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one address from one published build to the next.
 *
 * @param fingerprint its content when it was last dated; null if no page was read
 * @param watchedSince the start of the time that {@code changes} covers, in epoch seconds; 0 if unknown
 * @param changes when its content was last seen to change, oldest first, in epoch seconds
 * @param failingSince when it began to fail for a passing reason, in epoch seconds; 0 if it answers
 * @param unlinkedCrawls how many complete crawls in a row found no link to it
 * @param seed whether crawls start from it too, as another tool's sitemap listed it
 */
public record History(
        @Nullable Fingerprint fingerprint,
        long watchedSince,
        List<Long> changes,
        long failingSince,
        int unlinkedCrawls,
        boolean seed) {
    public static final History NONE = new History(null, 0, List.of(), 0, 0, false);

    public History withSeed(boolean seed) {
        return new History(fingerprint, watchedSince, changes, failingSince, unlinkedCrawls, seed);
    }

    public History withChanges(long watchedSince, List<Long> changes) {
        return new History(fingerprint, watchedSince, changes, failingSince, unlinkedCrawls, seed);
    }

    public History withFingerprint(@Nullable Fingerprint fingerprint) {
        return new History(fingerprint, watchedSince, changes, failingSince, unlinkedCrawls, seed);
    }

    public void writeTo(ByteWriter out) {
        out.putBoolean(!equals(NONE));
        if (!equals(NONE)) {
            out.putNullable(fingerprint, (to, value) -> value.writeTo(to))
                    .putNumber(watchedSince)
                    .putList(changes, ByteWriter::putNumber)
                    .putNumber(failingSince)
                    .putNumber(unlinkedCrawls)
                    .putBoolean(seed);
        }
    }

    public static History readFrom(ByteReader in) {
        return in.getBoolean()
                ? new History(
                        in.getNullable(Fingerprint::readFrom),
                        in.getNumber(),
                        in.getList(ByteReader::getNumber),
                        in.getNumber(),
                        in.getCount(),
                        in.getBoolean())
                : NONE;
    }
}
