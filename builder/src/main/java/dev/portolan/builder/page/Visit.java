package dev.portolan.builder.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.protocol.address.Parameters;
import dev.portolan.protocol.url.Url;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one request or file gave.
 *
 * @param kind what sort of thing is there
 * @param status the HTTP status, or 0 if no answer came
 * @param note what happened, in a few words, for all but a page
 * @param target where a redirect leads
 * @param headers what the HTTP headers tell search engines
 * @param facts what a page says of itself; null for every other kind
 */
public record Visit(
        Kind kind,
        int status,
        String note,
        @Nullable Url target,
        Signals headers,
        @Nullable PageFacts facts) {
    /** The order is stored, so new values go last. */
    public enum Kind {
        PAGE,
        /** A PDF or the like. */
        DOCUMENT,
        OTHER_FILE,
        REDIRECT,
        /** 404, 410, or any other answer that will stay wrong. */
        GONE,
        TOO_LARGE,
        /** 401, 403 and the like. */
        DENIED,
        CHALLENGE,
        /** 5xx, 429, or no answer. */
        FAILED;

        /** Tells whether this says nothing of the page itself, which may well be back tomorrow. */
        public boolean isPassing() {
            return this == DENIED || this == CHALLENGE || this == FAILED;
        }
    }

    private static final Pattern DOCUMENT_TYPE = Pattern.compile(
            "(?i)(application/(pdf|msword|rtf|postscript|epub\\+zip|vnd\\.(ms-(excel|powerpoint)|openxmlformats-officedocument|oasis\\.opendocument))|text/rtf).*");
    private static final Pattern HTML_START =
            Pattern.compile("(?is)\\W*<(!doctype html|html|head|body|title|!--|\\?xml.*<html).*");

    public static Visit of(Kind kind, int status, String note) {
        return new Visit(kind, status, note, null, Signals.NONE, null);
    }

    public static Visit ofPage(PageFacts facts, Signals headers) {
        return facts.is(Trait.CHALLENGE) ? challenge(200) : new Visit(Kind.PAGE, 200, "", null, headers, facts);
    }

    /** Sorts the outcome of a request. {@code reader} is called for an HTML page, and for nothing else. */
    public static Visit of(FetchOutcome outcome, Function<FetchOutcome.Answered, PageFacts> reader) {
        if (!(outcome instanceof FetchOutcome.Answered answer)) {
            return of(outcome instanceof FetchOutcome.TooLarge ? Kind.TOO_LARGE : Kind.FAILED, 0, outcome.describe());
        }
        int status = answer.status();
        if (StandIns.isChallenge(answer)) {
            return challenge(status);
        }
        if (answer.isRedirect()) {
            return new Visit(
                    Kind.REDIRECT,
                    status,
                    answer.describe(),
                    answer.redirectTarget().map(Parameters::strip).orElse(null),
                    Signals.NONE,
                    null);
        }
        if (status != 200) {
            boolean denied = status == 401 || status == 403 || status == 407;
            return of(
                    answer.isPassingFailure() || status == 202 ? Kind.FAILED : denied ? Kind.DENIED : Kind.GONE,
                    status,
                    answer.describe());
        }
        String type = answer.header("Content-Type");
        boolean html = type.isBlank()
                ? HTML_START
                        .matcher(new String(answer.body(), 0, Math.min(512, answer.body().length), ISO_8859_1))
                        .matches()
                : answer.mayBeHtml();
        if (!html) {
            String note = "is " + (type.isBlank() ? "not HTML" : type.split(";", 2)[0]);
            return new Visit(
                    DOCUMENT_TYPE.matcher(type).matches() ? Kind.DOCUMENT : Kind.OTHER_FILE,
                    status,
                    note,
                    null,
                    Signals.of(answer),
                    null);
        }
        return ofPage(reader.apply(answer), Signals.of(answer));
    }

    /** Sorts the outcome of a request, and reads it if it is a page. */
    public static Visit of(FetchOutcome outcome) {
        return of(
                outcome,
                answer -> PageReader.read(answer.url(), answer.body(), answer.header("Content-Type"))
                        .facts());
    }

    private static Visit challenge(int status) {
        return of(Kind.CHALLENGE, status, "answered " + status + " with a bot-protection challenge");
    }

    /** Returns what the headers and the page say together. */
    public Signals signals() {
        return facts == null ? headers : facts.signals().plus(headers);
    }

    /** Returns the same visit as if it had come without X-Robots-Tag, which hides a staging site. */
    public Visit withoutRobotsHeader() {
        return new Visit(kind, status, note, target, headers.withDirectives(Directives.NONE), facts);
    }
}
