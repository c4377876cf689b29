package dev.portolan.spark;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.portolan.protocol.address.FalsePages;
import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.fields.DateSpellings;
import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.fields.RowReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Scope;
import dev.portolan.protocol.url.Url;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;

/** Reads one task's rows, and sends those of one page to one partition. The partition after the last gets the {@link Clues}. */
final class RowSender implements Consumer<Row> {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Columns columns;
    private final int partitions;
    private final Shuffle out;
    private final Scope scope;
    private final RowReader reader;
    private final ByteWriter buffer = new ByteWriter();
    private final Set<String> cluesSent = new HashSet<>();

    RowSender(Options options, Columns columns, int partitions, Shuffle out) {
        this.columns = columns;
        this.partitions = partitions;
        this.out = out;
        this.scope = options.writing().scope();
        this.reader = new RowReader(scope.folder(), options.dates(), "the option dateFormat", RowSender::parse);
    }

    private static Object parse(String text) {
        try {
            return requireNonNullElse(JSON.readValue(text, Object.class), text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("not JSON: " + e.getOriginalMessage(), e);
        }
    }

    @Override
    public void accept(Row row) {
        RowReader.Read read;
        try {
            read = reader.read(field -> columns.cell(row, field), warning -> report(row, Problem.BAD_VALUE, warning));
        } catch (IllegalArgumentException unusable) {
            report(row, Problem.INVALID_URL, String.valueOf(unusable.getMessage()));
            return;
        }
        Url url = Parameters.strip(read.entry().loc());
        Claim claim = new Claim(read.entry().withLoc(url), null);
        if (read.date() instanceof DateSpellings.Ambiguous date) {
            claim = new Claim(claim.entry().withLastmod(date.dayFirst()), date.monthFirst());
            tell(date.dotted() ? Clues.DOTTED : Clues.UNDOTTED, columns.cell(row, Field.LASTMOD));
        } else if (read.date() instanceof DateSpellings.Certain date && date.shows() != null) {
            tell(date.shows().name(), columns.cell(row, Field.LASTMOD));
        }
        if (FalsePages.showsNumbering(url, scope) && scope.contains(url)) {
            tell(url.toString(), "");
        }
        String key = claim.key();
        out.send(
                Math.floorMod(Murmur3_x86_32.hashInt(key.hashCode(), 0), partitions),
                key,
                claim.writeTo(buffer.clear(), key));
    }

    private void report(Row row, String reason, String detail) {
        Problem problem = new Problem(columns.cell(row, Field.URL), reason, detail, 1);
        out.send(TaskContext.getPartitionId() % partitions, Problem.KEY, problem.writeTo(buffer.clear()));
    }

    private void tell(String clue, String example) {
        if (cluesSent.add(clue)) {
            out.send(partitions, clue, buffer.clear().putString(example));
        }
    }
}
