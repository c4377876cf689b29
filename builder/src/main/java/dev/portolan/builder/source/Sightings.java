package dev.portolan.builder.source;

import dev.portolan.builder.state.Basis;
import dev.portolan.builder.state.History;
import dev.portolan.builder.state.Identity;
import dev.portolan.builder.state.Place;
import dev.portolan.builder.state.VerdictCodec;
import dev.portolan.protocol.address.Spellings;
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
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the sightings of all sources, from one thread, and gives them back address by address. Memory is bounded. */
public final class Sightings implements Closeable {
    private static final int CLAIMED = 0;
    private static final int READ = 1;
    private static final int SKIPPED = 2;
    private static final int VISITED = 3;
    private static final List<Sighting.Weight> WEIGHTS = List.of(Sighting.Weight.values());

    private final RecordSorter sorter;
    private final ByteWriter out = new ByteWriter();
    private final Map<String, Integer> sourceNumbers = new HashMap<>();
    private final List<String> sources = new ArrayList<>();
    private final Set<String> doubted = new HashSet<>();
    private @Nullable String hollowBecause;
    private double leastVisitRank = Double.POSITIVE_INFINITY;

    public Sightings(Path scratch) {
        sorter = new RecordSorter(scratch);
    }

    public void add(Sighting sighting) throws IOException {
        // Sorting by stem brings the spellings of a page together.
        String url = sighting.url();
        int stem = Spellings.stemLength(url);
        Place place = sighting.place();
        out.clear()
                .putString(url.substring(stem))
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
        } else if (sighting instanceof Sighting.Visited visited) {
            leastVisitRank = Math.min(leastVisitRank, visited.rank());
            out.putByte(VISITED)
                    .putLong(Double.doubleToLongBits(visited.rank()))
                    .putNullable(visited.tooFew(), VerdictCodec::write);
        } else if (sighting instanceof Sighting.Skipped skipped) {
            VerdictCodec.write(out.putByte(SKIPPED), skipped.skip());
            skipped.history().writeTo(out.putEnum(skipped.weight()));
        }
        sorter.add(url.substring(0, stem), out);
    }

    /** Says that a source cannot tell which of its pages may be indexed, so that they are verified by default. */
    public void doubt(String source) {
        doubted.add(source);
    }

    /** Returns the names of those sources. */
    public Set<String> doubted() {
        return Set.copyOf(doubted);
    }

    /** Says that a source found a start page with nothing behind it, so that a sitemap of one URL is no success. */
    public void markHollow(String cause) {
        hollowBecause = cause;
    }

    public Optional<String> hollowBecause() {
        return Optional.ofNullable(hollowBecause);
    }

    /** Returns the rank of the least visited address, or infinity if none is visited. */
    public double leastVisitRank() {
        return leastVisitRank;
    }

    private int numberOf(String source) {
        Integer number = sourceNumbers.get(source);
        if (number == null) {
            number = sources.size();
            sources.add(source);
            sourceNumbers.put(source, number);
        }
        return number;
    }

    /** Starts a walk over all sightings so far. None may be added during it. */
    public Cursor sorted() throws IOException {
        return new Cursor(sorter.sorted());
    }

    @Override
    public void close() throws IOException {
        sorter.close();
    }

    /** A walk in the order of addresses. */
    public final class Cursor {
        private final RecordCursor records;
        private final List<Evidence> spellings = new ArrayList<>();

        /** Addresses that came early, with their stem. All are stems of the current one, so they are few. */
        private final Queue<Evidence> early = new PriorityQueue<>(Comparator.comparing(Evidence::url));

        private @Nullable String stem;

        private Cursor(RecordCursor records) throws IOException {
            this.records = records;
            stem = records.next() ? records.key() : null;
        }

        /** Returns all that is said of the next address, or null at the end. */
        public @Nullable Evidence next() throws IOException {
            while (stem != null && (early.isEmpty() || early.element().url().compareTo(stem) > 0)) {
                readSpellings(stem);
            }
            return early.poll();
        }

        private void readSpellings(String current) throws IOException {
            while (current.equals(stem)) {
                ByteReader in = records.value();
                String url = current.concat(in.getString());
                evidenceOf(url).add(read(url, in));
                stem = records.next() ? records.key() : null;
            }
            if (spellings.size() > 1) {
                SamePage.settle(current, spellings);
            }
            early.addAll(spellings);
            spellings.clear();
        }

        private Evidence evidenceOf(String url) {
            for (Evidence known : spellings) {
                if (known.url().equals(url)) {
                    return known;
                }
            }
            spellings.add(new Evidence(url));
            return spellings.get(spellings.size() - 1);
        }

        private Sighting read(String url, ByteReader in) {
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
                case VISITED ->
                    new Sighting.Visited(
                            Url.ofNormalForm(url),
                            Double.longBitsToDouble(in.getLong()),
                            in.getNullable(VerdictCodec::readSkip));
                default ->
                    new Sighting.Skipped(
                            url, VerdictCodec.readSkip(in), in.getEnum(WEIGHTS), place, History.readFrom(in));
            };
        }
    }
}
