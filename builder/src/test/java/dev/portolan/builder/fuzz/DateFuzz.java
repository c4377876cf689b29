package dev.portolan.builder.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.fields.DateOrder;
import dev.portolan.protocol.fields.DateSpellings;
import dev.portolan.protocol.fields.Padding;
import dev.portolan.protocol.fields.Priority;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The text of a date or of a priority. */
public final class DateFuzz {
    private DateFuzz() {}

    public static void fuzzerTestOneInput(byte[] data) {
        String text = Padding.strip(new String(data, UTF_8));
        Optional<W3cDate> w3c = W3cDate.tryParse(text);
        w3c.ifPresent(DateFuzz::readsBack);
        if (w3c.isPresent() && w3c.get().hasTime() && !text.contains(".")) {
            assertThat(w3c.get()).isEqualTo(W3cDate.of(OffsetDateTime.parse(text)));
        }
        DateSpellings.Reading reading = read(text, null, null);
        if (reading instanceof DateSpellings.Ambiguous both) {
            assertThat(read(text, DateOrder.DMY, null))
                    .isEqualTo(new DateSpellings.Certain(both.dayFirst(), DateOrder.DMY));
            assertThat(read(text, DateOrder.MDY, null))
                    .isEqualTo(new DateSpellings.Certain(both.monthFirst(), DateOrder.MDY));
        } else if (reading instanceof DateSpellings.Certain certain) {
            w3c.ifPresent(date -> assertThat(certain.date()).isEqualTo(date));
        }
        read(text, DateOrder.YMD, null);
        for (DateOrder order : List.of(DateOrder.DMY, DateOrder.MDY)) {
            assertThat(read(text, order, ZoneId.of("Asia/Kathmandu"))).isNotInstanceOf(DateSpellings.Ambiguous.class);
        }
        Double priority = Priority.read(text);
        if (priority != null) {
            assertThat(priority).isBetween(0.0, 1.0);
        }
    }

    private static DateSpellings.Reading read(String text, @Nullable DateOrder order, @Nullable ZoneId zone) {
        DateSpellings.Reading reading = new DateSpellings(order, zone).read(text);
        if (reading instanceof DateSpellings.Certain certain) {
            readsBack(certain.date());
        }
        return reading;
    }

    private static void readsBack(W3cDate date) {
        assertThat(W3cDate.parse(date.toString())).isEqualTo(date);
        assertThat(W3cDate.fromBits(date.toBits())).isEqualTo(date);
    }
}
