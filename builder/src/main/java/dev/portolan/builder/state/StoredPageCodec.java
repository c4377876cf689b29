package dev.portolan.builder.state;

import dev.portolan.builder.page.PageCodec;
import dev.portolan.builder.page.PageFacts;
import dev.portolan.builder.page.Visit;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The byte form of a stored page, less its facts and its time, which have columns of their own. */
final class StoredPageCodec {
    private static final List<Visit.Kind> KINDS = List.of(Visit.Kind.values());

    private StoredPageCodec() {}

    static byte[] encode(StoredPage page) {
        Visit visit = page.visit();
        StoredPage.Version version = page.version();
        ByteWriter out = new ByteWriter()
                .putEnum(visit.kind())
                .putNumber(visit.status())
                .putString(visit.note())
                .putNullable(visit.target(), ByteWriter::putUrl);
        PageCodec.write(out, visit.headers());
        return out.putString(version.etag())
                .putString(version.lastModified())
                .putNumber(version.modifiedAt())
                .putLong(version.hash())
                .putNumber(version.bytes())
                .putNumber(version.millis())
                .putNullable(page.identity(), (to, identity) -> identity.writeTo(to))
                .toArray();
    }

    static StoredPage decode(byte[] bytes, @Nullable PageFacts facts, Instant checkedAt) {
        ByteReader in = new ByteReader(bytes);
        return new StoredPage(
                new Visit(
                        in.getEnum(KINDS),
                        in.getCount(),
                        in.getString(),
                        in.getNullable(ByteReader::getUrl),
                        PageCodec.readSignals(in),
                        facts),
                new StoredPage.Version(
                        in.getString(), in.getString(), in.getNumber(), in.getLong(), in.getNumber(), in.getCount()),
                in.getNullable(Identity::readFrom),
                checkedAt);
    }
}
