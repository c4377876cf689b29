package dev.portolan.builder.source.logs;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the lines of one file. Each line shows its own format, so a log whose format was changed midway reads whole. */
final class LineParser {
    private static final String FIELDS = "#Fields:";

    /** What Compose, Docker, Kubernetes, syslog and grep put before a server's line. */
    private static final Pattern PREFIX = Pattern.compile("(?:[\\w.-]++ ++\\| )?"
            + "(?:\\d{4}-\\d\\d-\\d\\dT\\S++ (?:std(?:out|err) F |\\S++ [^\\s:]++: )?"
            + "|[A-Z][a-z]{2} [ \\d]\\d [\\d:]{8} \\S++ [^\\s:]++: "
            + "|(?=[^\\s:]*[._]log)[^\\s:]++:(?!\\d++ )(?:\\d++:(?=\\d++\\.))?)?");

    /** For each column of a W3C log, as its last directive set them, the slot among {@link NamedFields}. */
    private int[] columns = {};

    /** Takes in a line that is blank, a directive or the bracket of a JSON array, and tells whether it was one. */
    boolean passesOver(String line) {
        if (line.startsWith(FIELDS)) {
            columns = Stream.of(line.substring(FIELDS.length()).strip().split("\\s+", -1))
                    .mapToInt(NamedFields::slotOf)
                    .toArray();
        }
        return line.startsWith("#") || line.isBlank() || line.equals("[") || line.equals("]");
    }

    /** Returns null for a line in no known format. */
    @Nullable
    LogLine parse(String line) {
        LogLine parsed = columns.length > 0 && !line.startsWith("{") ? w3c(line) : null;
        parsed = parsed != null ? parsed : selfContained(withoutPrefix(line));
        return parsed != null ? parsed : BalancerFormat.parse(line);
    }

    private static String withoutPrefix(String line) {
        if (line.startsWith("{") || ClientAddresses.isAddress(line.substring(0, Math.max(0, line.indexOf(' '))))) {
            return line;
        }
        Matcher prefix = PREFIX.matcher(line);
        return prefix.lookingAt() ? line.substring(prefix.end()) : line;
    }

    private static @Nullable LogLine selfContained(String line) {
        if (!line.startsWith("{")) {
            return CommonFormat.parse(line);
        }
        NamedFields fields = JsonFormat.parse(line);
        LogLine parsed = fields == null ? null : fields.toLine();
        return parsed != null || fields == null ? parsed : selfContained(fields.wrapped());
    }

    private @Nullable LogLine w3c(String line) {
        List<String> values = line.indexOf('\t') >= 0 ? Arrays.asList(line.split("\t", -1)) : Quoted.split(line);
        if (values.size() < columns.length) {
            return null;
        }
        NamedFields fields = new NamedFields();
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] >= 0) {
                fields.set(columns[i], values.get(i));
            }
        }
        return fields.toLine();
    }
}
