package dev.portolan.protocol.fields;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldsTest {
    private static String read(DateSpellings spellings, String text) {
        DateSpellings.Reading reading = spellings.read(text);
        return reading instanceof DateSpellings.Certain certain
                ? certain.date().toString()
                : reading.getClass().getSimpleName();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026-12-31                          | 2026-12-31
            2026/12/31                          | 2026-12-31
            2026-1-5                            | 2026-01-05
            20261231                            | 2026-12-31
            31.12.2026                          | 2026-12-31
            31. 12. 2026                        | 2026-12-31
            12/31/26                            | 2026-12-31
            12/31/2026 11:30:00 PM              | 2026-12-31
            05/05/2026                          | 2026-05-05
            Dec 31, 2026                        | 2026-12-31
            September 1st, 2026                 | 2026-09-01
            31-Dec-26                           | 2026-12-31
            46387                               | 2026-12-31
            46387,75                            | 2026-12-31
            2026-12-31 23:30:00.123456          | 2026-12-31
            2026-12-31T23:30:00                 | 2026-12-31
            2026-12-31T10:30Z                   | 2026-12-31T10:30:00Z
            2026-12-31 10:30:00+01              | 2026-12-31T10:30:00+01:00
            2026-12-31 10:30:00 UTC             | 2026-12-31T10:30:00Z
            Thu, 31 Dec 2026 10:30:00 -0500     | 2026-12-31T10:30:00-05:00
            1798713000                          | 2026-12-31T10:30:00Z
            1798713000000                       | 2026-12-31T10:30:00Z
            Thu Dec 31 10:30:00 UTC 2026        | 2026-12-31T10:30:00Z
            Sat Dec  5 10:30:00 2026 +0100      | 2026-12-05T10:30:00+01:00
            Dec 31, 2026, at 10:30 PM           | 2026-12-31
            20261231T103000Z                    | 2026-12-31T10:30:00Z
            20261231103000                      | 2026-12-31
            202612311030                        | 2026-12-31
            2026年12月31日 10:30                | 2026-12-31
            01/02/2026                          | Ambiguous
            26-03-04                            | None
            31.02.2026                          | None
            0000-00-00 00:00:00                 | None
            1234                                | None
            yesterday                           | None
            """)
    void datesAsPeopleWriteThem(String text, String meant) {
        assertThat(read(new DateSpellings(null, null), text)).isEqualTo(meant);
    }

    @Test
    void aNamedZoneAndOrderSettleWhatIsOpen() {
        DateSpellings prague = new DateSpellings(DateOrder.ofPattern("%m/%d/%Y"), ZoneId.of("Europe/Prague"));

        assertThat(read(prague, "07/01/2026 12:05 AM")).isEqualTo("2026-07-01T00:05:00+02:00");
        assertThat(read(prague, "46387.75")).isEqualTo("2026-12-31T18:00:00+01:00");
        assertThat(read(prague, "2026-12-31")).isEqualTo("2026-12-31");
        assertThat(read(prague, "2026-12-31 10:00 PST")).isEqualTo("2026-12-31");
    }

    @Test
    void noTextMakesTheDateReaderThrow() {
        Random random = new Random(3);
        List<String> parts = List.of(
                "0", "1", "12", "31", "2026", "99999", "/", ".", "-", " ", ":", "T", "Z", "+", "Dec", "PM", ",");
        Set<Class<?>> kinds = new HashSet<>();
        for (int i = 0; i < 50_000; i++) {
            String text = random.ints(1 + random.nextInt(9), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());
            kinds.add(new DateSpellings(i % 2 == 0 ? null : DateOrder.YMD, null)
                    .read(text)
                    .getClass());
        }
        assertThat(kinds).contains(DateSpellings.None.class, DateSpellings.Certain.class);
    }

    @Test
    void headersAndPriorities() {
        List<String> header = List.of("Link", "Last Modified (UTC)", " URL ", "Change_Frequency");

        assertThat(Field.ALL.stream().limit(4).map(field -> field.among(header)))
                .containsExactly(2, 1, 3, -1);
        assertThat(Stream.of("0.8", "0,8", ".8", "80 %", "8E-1").map(Priority::read))
                .containsOnly(0.8);
        assertThat(Stream.of("1.5", "-1", "high", "NaN", "1f", "").map(Priority::read))
                .containsOnlyNulls();
    }
}
