package dev.portolan.builder.source.logs;

import dev.portolan.builder.input.Input;
import dev.portolan.builder.source.visits.Hit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Gives other packages' tests the hits in a log, without a state to count them in. */
public final class ParsedLines {
    private ParsedLines() {}

    public static List<Hit> of(byte[] log) throws IOException {
        InputStream bytes = new ByteArrayInputStream(log);
        LogFile file = new LogFile(Input.of("log", bytes), bytes, com.dynatrace.hash4j.hashing.Hashing.komihash5_0());
        List<Hit> hits = new ArrayList<>();
        for (LogFile.Hashed next = file.next(); next != null; next = file.next()) {
            hits.add(next.line().hit());
        }
        return hits;
    }
}
