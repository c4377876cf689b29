package dev.portolan.builder.state;

import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.EntryCodec;
import dev.portolan.protocol.url.Url;

/** The byte form of verdicts, less their address. One instance serves one run of them, as a source is named only when it changes. */
public final class VerdictCodec {
    private String source = "";

    /** Forgets the last source, so that what follows can be read by itself. */
    public void restart() {
        source = "";
    }

    public void write(ByteWriter out, Verdict verdict) {
        Place place = verdict.place();
        out.putString(place.source().equals(source) ? "" : place.source())
                .putNumber(place.line())
                .putNullable(place.page(), ByteWriter::putUrl);
        source = place.source();
        verdict.history().writeTo(out);
        if (verdict instanceof Verdict.Listed listed) {
            EntryCodec.write(out.putBoolean(true), listed.entry())
                    .putString(listed.title())
                    .putEnum(listed.dateBasis())
                    .putEnum(listed.frequencyBasis())
                    .putEnum(listed.priorityBasis());
        } else {
            write(out.putBoolean(false), ((Verdict.Skipped) verdict).skip());
        }
    }

    public Verdict read(ByteReader in, String url) {
        String named = in.getString();
        source = named.isEmpty() ? source : named;
        Place place = new Place(source, in.getNumber(), in.getNullable(ByteReader::getUrl));
        History history = History.readFrom(in);
        return in.getBoolean()
                ? new Verdict.Listed(
                        EntryCodec.read(in, Url.ofNormalForm(url)),
                        in.getString(),
                        in.getEnum(Basis.ALL),
                        in.getEnum(Basis.ALL),
                        in.getEnum(Basis.ALL),
                        place,
                        history)
                : new Verdict.Skipped(url, readSkip(in), place, history);
    }

    public static void write(ByteWriter out, Skip skip) {
        out.putEnum(skip.reason()).putString(skip.detail()).putNullable(skip.target(), ByteWriter::putUrl);
    }

    public static Skip readSkip(ByteReader in) {
        return new Skip(in.getEnum(SkipReason.ALL), in.getString(), in.getNullable(ByteReader::getUrl));
    }
}
