package dev.portolan.builder.source;

import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Identity;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.VerdictCodec;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.EntryCodec;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.sort.RecordSorter;
import dev.portolan.protocol.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers the sightings of all sources, from one thread, and gives them back address by address. Memory is bounded. */
public final class Sightings implements Closeable {
    private static final int CLAIMED = 0;
    private static final int READ = 1;
    private static final int SKIPPED = 2;
    private static final List<Sighting.Weight> WEIGHTS = List.of(Sighting.Weight.values());

    private final RecordSorter sorter;
    private final ByteWriter out = new ByteWriter();
    private final Map<String, Integer> sourceNumbers = new HashMap<>();
    private final List<String> sources = new ArrayList<>();
    private @Nullable String hollowBecause;

    public Sightings(Path scratch) {
        sorter = new RecordSorter(scratch);
    }

    public void add(Sighting sighting) throws IOException {
        Place place = sighting.place();
        out.clear()
                .putNumber(numberOf(place.source()))
                .putNumber(place.line())
                .putNullable(place.page(), ByteWriter::putUrl);
        if (sighting instanceof Sighting.Claimed claimed) {
            EntryCodec.write(out.putByte(CLAIMED), claimed.entry()).putString(claimed.title());
        } else if (sighting instanceof Sighting.Read read) {
            read.identity()
                    .writeTo(EntryCodec.write(out.putByte(READ), read.entry()).putString(read.title()));
            read.history()
                    .writeTo(out.putNullable(read.firstDate(), ByteWriter::putDate)
                            .putEnum(read.firstDateBasis())
                            .putLong(Double.doubleToLongBits(read.rank())));
        } else if (sighting instanceof Sighting.Skipped skipped) {
            VerdictCodec.write(out.putByte(SKIPPED), skipped.skip());
            skipped.history().writeTo(out.putEnum(skipped.weight()));
        }
        sorter.add(sighting.url(), out);
    }

    /** Says that a source found a start page with nothing behind it, so that a sitemap of one URL is no success. */
    public void markHollow(String cause) {
        hollowBecause = cause;
    }

    public Optional<String> hollowBecause() {
        return Optional.ofNullable(hollowBecause);
    }

    private int numberOf(String source) {
        return sourceNumbers.computeIfAbsent(source, first -> {
            sources.add(first);
            return sources.size() - 1;
        });
    }

    /** Starts a walk over all sightings so far. */
    public Cursor sorted() throws IOException {
        return new Cursor(sorter.sorted());
    }

    @Override
    public void close() throws IOException {
        sorter.close();
    }

    /** A walk in the order of addresses; those of one address come as they were added. */
    public final class Cursor {
        private final RecordCursor records;

        private Cursor(RecordCursor records) {
            this.records = records;
        }

        /** Returns the next sighting, or null at the end. */
        public @Nullable Sighting next() throws IOException {
            if (!records.next()) {
                return null;
            }
            String url = records.key();
            ByteReader in = records.value();
            Place place = new Place(sources.get(in.getCount()), in.getNumber(), in.getNullable(ByteReader::getUrl));
            return switch (in.getByte()) {
                case CLAIMED -> new Sighting.Claimed(EntryCodec.read(in, Url.ofNormalForm(url)), in.getString(), place);
                case READ ->
                    new Sighting.Read(
                            EntryCodec.read(in, Url.ofNormalForm(url)),
                            in.getString(),
                            Identity.readFrom(in),
                            in.getNullable(ByteReader::getDate),
                            in.getEnum(Basis.ALL),
                            Double.longBitsToDouble(in.getLong()),
                            place,
                            History.readFrom(in));
                default ->
                    new Sighting.Skipped(
                            url, VerdictCodec.readSkip(in), in.getEnum(WEIGHTS), place, History.readFrom(in));
            };
        }
    }
}
