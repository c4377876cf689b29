package dev.portolan.cli.inspect;

import dev.portolan.builder.rows.EntryJson;
import dev.portolan.protocol.diff.Difference;
import dev.portolan.protocol.diff.SitemapDiff;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/** Prints the differences between two sitemaps. Each method returns how many there were. */
final class DiffReport {
    private static final Set<String> SHORT_FIELDS = Set.of("lastmod", "changefreq", "priority");

    private DiffReport() {}

    static long text(SitemapDiff diff, Writer out) throws IOException {
        long count = 0;
        for (Difference difference = diff.next(); difference != null; difference = diff.next()) {
            if (difference instanceof Difference.Changed changed) {
                out.append("~ " + changed.loc() + "  " + describe(changed));
            } else {
                out.append(difference instanceof Difference.Added ? "+ " : "- ")
                        .append(difference.loc().toString());
            }
            out.append('\n');
            count++;
        }
        return count;
    }

    private static String describe(Difference.Changed changed) {
        Map<String, Object> before = EntryJson.toObject(changed.before());
        Map<String, Object> after = EntryJson.toObject(changed.after());
        StringJoiner fields = new StringJoiner(", ");
        for (String field : changed.fields()) {
            fields.add(
                    SHORT_FIELDS.contains(field)
                            ? field + " " + before.getOrDefault(field, "none") + " -> "
                                    + after.getOrDefault(field, "none")
                            : field);
        }
        return fields.toString();
    }

    /** Walks the differences once for each list, so that none is held in memory. */
    static long json(SitemapDiff diff, Writer out) throws IOException {
        long count = array("{\"added\":", Difference.Added.class, added -> EntryJson.toObject(added.entry()), diff, out)
                + array(
                        ",\"removed\":",
                        Difference.Removed.class,
                        removed -> EntryJson.toObject(removed.entry()),
                        diff,
                        out)
                + array(",\"changed\":", Difference.Changed.class, DiffReport::toObject, diff, out);
        out.append("}\n");
        return count;
    }

    private static Object toObject(Difference.Changed changed) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("url", changed.loc());
        object.put("fields", changed.fields());
        object.put("old", EntryJson.toObject(changed.before()));
        object.put("new", EntryJson.toObject(changed.after()));
        return object;
    }

    private static <D extends Difference> long array(
            String before, Class<D> kind, Function<D, Object> toJson, SitemapDiff diff, Writer out) throws IOException {
        JsonArray array = new JsonArray(before, out);
        long count = 0;
        diff.rewind();
        for (Difference difference = diff.next(); difference != null; difference = diff.next()) {
            if (kind.isInstance(difference)) {
                array.add(toJson.apply(kind.cast(difference)));
                count++;
            }
        }
        array.end();
        return count;
    }
}
