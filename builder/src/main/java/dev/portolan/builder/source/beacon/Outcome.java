package dev.portolan.builder.source.beacon;

import java.util.Locale;

/** What became of a beacon's hit. The codes are stored. */
public enum Outcome {
    COUNTED("It was counted"),
    BOT("It came from a bot"),
    PREFETCH("The browser only fetched the page in advance"),
    OTHER_SITE("The page is not on this site"),
    PRIVATE("The address has a token, or a query that is not its canonical"),
    NOT_A_PAGE("It named no page"),
    TOO_LARGE("The request was too large"),
    PROXY("It came through a proxy that is not set up"),
    CLIENT_RATE("One client sent too many"),
    SITE_RATE("The site's visitors sent too many"),
    TOO_MANY_PAGES("There were too many new addresses"),
    BUSY("The console could not keep up");

    private final String meaning;

    Outcome(String meaning) {
        this.meaning = meaning;
    }

    public String meaning() {
        return meaning;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
