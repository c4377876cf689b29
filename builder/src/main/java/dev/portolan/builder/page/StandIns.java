package dev.portolan.builder.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.portolan.builder.fetch.FetchOutcome;
import java.util.List;
import java.util.regex.Pattern;

/** Recognises pages that stand in for the one asked for: "not found" pages and bot-protection challenges. */
public final class StandIns {
    /** A page that says more than this is about errors rather than being one. */
    static final int MAX_WORDS = 80;

    private static final String NOT_FOUND_WORDS =
            "(?:(?:the |this |that )?(?:page|file|article|product|post|item|content) (?:was |is |could |can)?)?(?:not|n[’']t) (?:be )?found"
                    + "|(?:this |that )?page (?:does not|doesn[’']t) exist|nothing found|no such page|seite (?:wurde )?nicht gefunden|page (?:non trouvée|introuvable)|p[áa]gina no encontrada|página não encontrada"
                    + "|pagina (?:niet gevonden|non trovata)|stránka (?:nebyla )?nenalezena|nie znaleziono strony|страница не найдена|ページが見つかりません|页面不存在|页面未找到";
    private static final Pattern NOT_FOUND =
            Pattern.compile("(?iu)(?:(?:oops|sorry)[!,.]? )?(?:(?:error |fehler |erreur )?404(?: error)?[:.!]? ?)?(?:"
                    + NOT_FOUND_WORDS + ")(?: \\(?404\\)?)?[.!]?|(?:error|fehler|erreur) 404|404 error");
    private static final Pattern TITLE_PARTS = Pattern.compile(" [-|–—·»:]+ |: ");
    private static final Pattern CHALLENGE_TITLE = Pattern.compile(
            "(?i)just a moment(\\.\\.\\.|…)|attention required! \\| cloudflare|checking your browser.{0,60}|making sure you.re not a bot!|ddos-guard|vercel security checkpoint|human verification|pardon our interruption|robot challenge screen|one moment, please\\.*|bot verification|sucuri website firewall.*|access to this page has been denied\\.?");
    private static final List<String> CHALLENGE_MARKS = List.of(
            "_cf_chl_opt",
            "cf-browser-verification",
            "captcha-delivery.com/captcha",
            "ct.captcha-delivery.com",
            "Incapsula incident ID",
            "/.well-known/sgcaptcha",
            "px-captcha",
            "anubis_challenge",
            "sucuri_cloudproxy_js");

    private StandIns() {}

    /** Tells a challenge by its headers, or by the body of an error answer. A 200 is told by {@link Trait#CHALLENGE}. */
    public static boolean isChallenge(FetchOutcome.Answered answer) {
        if (answer.header("cf-mitigated").equalsIgnoreCase("challenge")
                || answer.header("x-vercel-mitigated").equalsIgnoreCase("challenge")
                || !answer.header("x-amzn-waf-action").isEmpty()
                || !answer.header("sg-captcha").isEmpty()) {
            return true;
        }
        return answer.status() != 200
                && answer.body().length > 0
                && !answer.isRedirect()
                && PageReader.read(answer.url(), answer.body(), answer.header("Content-Type"))
                        .facts()
                        .is(Trait.CHALLENGE);
    }

    static boolean isChallenge(String title, byte[] html) {
        return CHALLENGE_TITLE.matcher(title).matches()
                || CHALLENGE_MARKS.stream().anyMatch(new String(html, ISO_8859_1)::contains);
    }

    /** The whole of a title or heading, less the site's name, must say it: "How to mend a 404 error" does not. */
    static boolean saysNotFound(String titleOrHeading) {
        return titleOrHeading.length() < 200
                && TITLE_PARTS
                        .splitAsStream(titleOrHeading)
                        .anyMatch(part -> NOT_FOUND.matcher(part).matches());
    }
}
