package dev.portolan.protocol.check;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.FindingSink;
import dev.portolan.protocol.finding.Place;
import dev.portolan.protocol.finding.Severity;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.sort.RecordSorter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The outcome of a check. Findings may be millions and wait on disk, so a report must be closed. */
public final class CheckReport implements Closeable {
    private static final List<Code> CODES = List.of(Code.values());
    private static final List<Damage> DAMAGES = List.of(Damage.values());
    private static final HexFormat HEX = HexFormat.of();

    private final RecordSorter findings;
    private final ByteWriter value = new ByteWriter();
    private final List<String> files = new ArrayList<>();
    private final Map<String, Integer> fileNumbers = new HashMap<>();
    private final Map<Code, Long> counts = new EnumMap<>(Code.class);
    private long urls;

    CheckReport(Path scratchFolder) {
        findings = new RecordSorter(scratchFolder);
    }

    /** Returns how many page entries the files have, usable or not. */
    public long urls() {
        return urls;
    }

    /** Returns the paths or addresses of the files, in the order in which they were read. */
    public List<String> files() {
        return Collections.unmodifiableList(files);
    }

    /** Returns how many findings have this severity. */
    public long count(Severity severity) {
        long total = 0;
        for (Code code : counts.keySet()) {
            total += code.severity() == severity ? count(code) : 0;
        }
        return total;
    }

    /** Returns how many findings have this code. */
    public long count(Code code) {
        return counts.getOrDefault(code, 0L);
    }

    /** Returns how many findings are errors; a valid sitemap has none. */
    public long errors() {
        return count(Severity.ERROR);
    }

    /** Returns how many findings are warnings. */
    public long warnings() {
        return count(Severity.WARNING);
    }

    /** Visits the findings in the order of files, lines and columns. */
    public void forEach(FindingSink visitor) throws IOException {
        RecordCursor cursor = findings.sorted();
        while (cursor.next()) {
            ByteReader in = cursor.value();
            Place place = new Place(fileName(in.getCount()), in.getCount(), in.getCount());
            visitor.accept(new Finding(in.getEnum(CODES), place, in.getString(), in.getEnum(DAMAGES)));
        }
    }

    /** Returns all findings at once, in the order of {@link #forEach}. */
    public List<Finding> findings() throws IOException {
        List<Finding> all = new ArrayList<>();
        forEach(all::add);
        return all;
    }

    void add(Finding finding) throws IOException {
        Place place = finding.place();
        int file = fileNumber(place.file());
        value.clear().putNumber(file).putNumber(place.line()).putNumber(place.column());
        value.putEnum(finding.code()).putString(finding.message()).putEnum(finding.damage());
        findings.add(HEX.toHexDigits(file) + HEX.toHexDigits(place.line()) + HEX.toHexDigits(place.column()), value);
        counts.put(finding.code(), count(finding.code()) + 1);
    }

    void addUrls(long count) {
        urls += count;
    }

    int fileNumber(String name) {
        Integer known = fileNumbers.putIfAbsent(name, files.size());
        if (known != null) {
            return known;
        }
        files.add(name);
        return files.size() - 1;
    }

    String fileName(int number) {
        return files.get(number);
    }

    @Override
    public void close() throws IOException {
        findings.close();
    }
}
