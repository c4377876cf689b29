package dev.portolan.report.views;

import dev.portolan.builder.page.PageDetails;
import dev.portolan.report.model.Block;
import dev.portolan.report.model.Format;
import dev.portolan.report.model.Rows;
import dev.portolan.report.model.Table;
import dev.portolan.report.model.View;
import dev.portolan.report.words.Keywords;
import dev.portolan.report.words.Term;
import dev.portolan.report.words.Vocabulary;
import java.util.List;
import java.util.Locale;

/** What the site's words say that it is about. */
final class KeywordsView {
    private KeywordsView() {}

    static View of(Survey survey) {
        return new View(
                "keywords",
                "Keywords",
                "What a search engine would say the site is about, from its text and its links.",
                survey.keywords().pages().findAny().isEmpty() ? List.of(survey.noPages("Keywords")) : blocks(survey));
    }

    private static List<Block> blocks(Survey survey) {
        Keywords keywords = survey.keywords();
        Vocabulary main = keywords.mainText();
        Vocabulary links = keywords.linkText();
        return List.of(
                terms("words", "Words in main text", "Word", main.words(), main.wordsMissed()),
                terms("phrases", "Phrases in main text", "Phrase", main.phrases(), main.phrasesMissed()),
                terms("link-words", "Words in link text", "Word", links.words(), links.wordsMissed()),
                terms("link-phrases", "Phrases in link text", "Phrase", links.phrases(), links.phrasesMissed()),
                survey.table("distinctive-words", "What sets each page apart", keywords.pages())
                        .note(String.format(
                                Locale.ROOT,
                                "The words that a page uses much and the others little. As above, the first %,d characters of its main text count.",
                                PageDetails.MAX_TEXT))
                        .text("title", "Title", survey.site()::title)
                        .text("words", "Distinctive words", id -> String.join(", ", keywords.distinctiveOf(id)))
                        .build());
    }

    private static Table terms(String id, String title, String label, Rows<Term> terms, long missed) {
        return Table.of(id, title, terms)
                .note(
                        missed == 0
                                ? ""
                                : String.format(
                                        Locale.ROOT,
                                        "The rarest are left out, and a count may be up to %,d too low.",
                                        missed))
                .text("term", label, Term::text)
                .column("count", "Times", Format.AMOUNT, Term::count)
                .count("pages", "Pages", Term::pages)
                .build();
    }
}
