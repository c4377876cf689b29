package dev.portolan.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.unix_seconds;

import dev.portolan.protocol.fields.Field;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.finding.Finding;
import java.io.Serializable;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VariantType;

/** Finds the fields among a DataFrame's columns, and gives their values as a list's cells, whatever the session's zone. */
final class Columns implements Serializable {
    private static final Set<Field> NESTED = Set.of(Field.IMAGES, Field.VIDEOS, Field.NEWS, Field.ALTERNATES);

    /** A time without a zone is written as its date, as in a list. */
    private static final Map<String, String> JSON =
            Map.of("timeZone", "UTC", "timestampNTZFormat", "yyyy-MM-dd", "ignoreNullFields", "true");

    /** For each field that is there, its position in the DataFrame. */
    private final Map<Field, Integer> found = new EnumMap<>(Field.class);

    /** For each of them, its position in what {@link #select} returns. */
    private final Map<Field, Integer> selected = new EnumMap<>(Field.class);

    private Columns() {}

    /** Throws {@link IllegalArgumentException} if there is no URL column, or one whose type cannot hold its field. */
    static Columns of(StructType schema) {
        Columns columns = new Columns();
        List<String> names = List.of(schema.fieldNames());
        for (Field field : Field.ALL) {
            int at = field.among(names);
            if (at < 0 || field == Field.TITLE) {
                continue;
            }
            DataType type = schema.apply(at).dataType();
            if (isNested(type) && !NESTED.contains(field)) {
                throw new IllegalArgumentException(
                        "The column " + Finding.quote(names.get(at)) + " is of type " + type.simpleString()
                                + ", but a page's " + field + " is one value. Select that value, or drop the column.");
            }
            columns.found.put(field, at);
            columns.selected.put(field, columns.selected.size());
        }
        if (!columns.found.containsKey(Field.URL)) {
            throw new IllegalArgumentException("No column of " + names
                    + " is named url, loc, address or link. Rename the one that holds the URLs.");
        }
        return columns;
    }

    private static boolean isNested(DataType type) {
        return type instanceof ArrayType || type instanceof StructType || type instanceof MapType;
    }

    /** Returns the rows for {@link #cell}. */
    Dataset<Row> select(Dataset<Row> rows) {
        StructType schema = rows.schema();
        // Names may repeat after a join, or hold dots, so columns go by position.
        return rows.toDF(IntStream.range(0, schema.length())
                        .mapToObj(at -> "c" + at)
                        .toArray(String[]::new))
                .select(found.entrySet().stream()
                        .map(each -> asCell(
                                each.getKey(),
                                col("c" + each.getValue()),
                                schema.apply(each.getValue()).dataType()))
                        .toArray(Column[]::new));
    }

    private static Column asCell(Field field, Column column, DataType type) {
        if (isNested(type) || (type instanceof VariantType && NESTED.contains(field))) {
            return to_json(column, JSON);
        }
        // As text, a timestamp would be in the session's zone without saying so.
        return type.equals(DataTypes.TimestampType) ? unix_seconds(column) : column.cast(DataTypes.StringType);
    }

    String cell(Row row, Field field) {
        Integer at = selected.get(field);
        Object value = at == null ? null : row.get(at);
        if (value instanceof Long second) {
            return Instant.ofEpochSecond(second).toString();
        }
        return value == null ? "" : Padding.strip(value.toString());
    }
}
