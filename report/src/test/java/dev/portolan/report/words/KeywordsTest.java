package dev.portolan.report.words;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.report.ReportFixture;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class KeywordsTest extends ReportFixture {
    private static Vocabulary count(String language, String text) {
        Vocabulary vocabulary = new Vocabulary();
        vocabulary.add(0, text, new Splitter().languageOf(language, text));
        return vocabulary;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            en    | The ship's charts, which we don’t sell, will be 12 of the CHARTS | charts sell ship
            cs    | Mapy se prodávají v přístavu a jsou to naše mapy                | mapy prodávají přístavu
            fr-CA | L'eau et les cartes qu’il a sont d'eau aujourd'hui              | eau aujourd'hui cartes
            es    | Los mapas de la costa son para el puerto y los mapas            | mapas costa puerto
            nl    | De kaarten van het eiland zijn niet voor de kaarten             | kaarten eiland
            DE    | Die Karten und der Hafen sind für die Küste, die Karten         | karten hafen küste
            ""    | Die Karten und der Hafen sind nicht von uns                     | hafen karten
            en    | Die cast and die hard                                           | die cast hard
            de    | Ku\u0308ste Küste Küs\u00ADte                                   | küste
            zh    | 我们的地图是航海的地图                                            | 地图 航海
            ja    | 東京の地図と大阪の地図です                                         | 地図 大阪 東京
            ko    | 지도를 그리고 지도는 항구에서                                       | 지도 항구
            th    | แผนที่ทะเล                                                       | ทะเล แผนที่
            """)
    void findsTheWordsThatCarryMeaning(String language, String text, String expected) {
        assertThat(count(language, text).words().all().map(Term::text)).containsExactly(expected.split(" ", -1));
    }

    @Test
    void everyListOfStopWordsLoads() {
        List<String> known = Stream.of(Locale.getISOLanguages())
                .map(code -> Language.of(code).code())
                .filter(code -> !code.isEmpty())
                .toList();

        assertThat(known).hasSizeGreaterThan(30).contains("en", "cs", "fr", "es", "nl", "de");
    }

    @Test
    void phrasesRecurAndNeverCrossPunctuation() {
        Vocabulary vocabulary =
                count("en", "Rhumb lines. Rhumb lines, port of call\nport of call; the sea, salt sea, salt");

        assertThat(vocabulary.phrases().all().map(term -> term.text() + " " + term.count()))
                .containsExactly("port of call 2", "rhumb lines 2");
    }

    @Test
    void countsStayWithinTheStatedErrorWhenRareWordsAreForgotten() {
        Random random = new Random(7);
        TermCounts counts = new TermCounts(1, 0);
        Map<String, Long> truth = new HashMap<>();
        for (int i = 0; i < 900_000; i++) {
            String word = "w" + (i % 4 == 0 ? random.nextInt(1 + random.nextInt(3000)) : i + 3000);
            truth.merge(word, 1L, Long::sum);
            counts.note(Splitter.hash(word.toCharArray(), 0, word.length()), word.toCharArray(), 0, word.length());
            counts.count(i / 100);
        }

        assertThat(counts.mostMissed()).isPositive();
        assertThat(counts.mostFrequentFirst().all().limit(2000))
                .hasSize(2000)
                .allSatisfy(term ->
                        assertThat(truth.get(term.text()) - term.count()).isBetween(0L, counts.mostMissed()));
    }

    @Test
    void mainTextAndLinkTextAreCountedApart() throws IOException {
        String menu =
                "<html lang=en><nav>Menu <a href=/b.html>Tide tables</a> <a href=https://other.invalid/>Elsewhere</a></nav>";
        file("index.html", menu + "<main>The harbour has a harbour light. Harbour light and sextant.</main>");
        file("b.html", menu + "<main>The harbour tides.</main>");
        file("hidden.html", "<meta name=robots content=noindex><main>secret</main>");
        scan();

        JsonNode report = report();

        assertThat(lines(report.get("keywords"), "term", "count"))
                .containsExactly("harbour 4", "light 2", "harbour light 2", "sextant 1", "tides 1");
        assertThat(table(report, "link-words", "term")).containsExactly("tables", "tide");
        assertThat(table(report, "distinctive-words", "url", "words"))
                .containsExactlyInAnyOrder("/ light, sextant", "/b.html tides");
    }
}
