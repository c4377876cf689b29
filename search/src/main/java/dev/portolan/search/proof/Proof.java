package dev.portolan.search.proof;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.url.Url;
import dev.portolan.search.engine.Engine;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Something on a site that shows an engine who owns it: a file, a meta tag, or either.
 *
 * @param engine who looks for it
 * @param token IndexNow's key, Bing's code, or Google's file name or tag content
 */
public record Proof(Engine engine, String token) {
    private static final Pattern GOOGLE_FILE = Pattern.compile("google[0-9a-zA-Z]+\\.html");
    private static final Pattern TAG_CONTENT = Pattern.compile("content\\s*=\\s*[\"'\u201C\u201D]?([\\w-]+)");

    /** Takes the name or path of Google's file, or its meta tag, whole or just the content. */
    public static Proof google(String given) {
        String text = given.strip();
        String name = text.substring(Math.max(text.lastIndexOf('/'), text.lastIndexOf('\\')) + 1);
        String token = GOOGLE_FILE.matcher(name).matches()
                ? name
                : text.matches("google[0-9a-f]{16}") ? text + ".html" : contentOf(text);
        if (!token.matches("[\\w-]{8,200}|" + GOOGLE_FILE.pattern())) {
            throw Failure.badInput(
                    "--google-verification takes the name of Google's file, as in google1234567890abcdef.html, or its meta tag.");
        }
        return new Proof(Engine.GOOGLE, token);
    }

    /** Takes Bing's code, alone or within its meta tag. */
    public static Proof bing(String given) {
        String code = contentOf(given.strip());
        if (!code.matches("[A-Za-z0-9]{8,128}")) {
            throw Failure.badInput(
                    "--bing-verification takes the code of letters and digits that stands in BingSiteAuth.xml, or Bing's meta tag.");
        }
        return new Proof(Engine.BING, code);
    }

    /** Takes an existing IndexNow key. */
    public static Proof indexNow(String key) {
        if (!key.matches("[A-Za-z0-9-]{8,128}")) {
            throw Failure.badInput(
                    "an IndexNow key must be 8 to 128 letters, digits and hyphens, as plain text with nothing else.");
        }
        return new Proof(Engine.INDEXNOW, key);
    }

    private static String contentOf(String text) {
        Matcher content = TAG_CONTENT.matcher(text);
        return content.find() ? content.group(1) : text;
    }

    /** Returns the name of its file, if it can be one. IndexNow's is a secret: show {@link #shownName}. */
    public Optional<String> fileName() {
        return switch (engine) {
            case INDEXNOW -> Optional.of(token + ".txt");
            case GOOGLE -> Optional.of(token).filter(GOOGLE_FILE.asMatchPredicate());
            case BING -> Optional.of("BingSiteAuth.xml");
        };
    }

    /** Returns the name of its file for messages, with KEY in place of a key. */
    public Optional<String> shownName() {
        return engine == Engine.INDEXNOW ? Optional.of("KEY.txt") : fileName();
    }

    /** Returns the folder from which a site must serve its file. Bing looks at the host's root alone. */
    public Url folderIn(Url site) {
        return engine == Engine.BING ? site.root() : site;
    }

    /** Returns the tag for the home page's head, if it can be one. */
    public Optional<String> metaTag() {
        return metaName().map(name -> "<meta name=\"" + name + "\" content=\"" + token + "\">");
    }

    Optional<String> metaName() {
        return engine == Engine.BING
                ? Optional.of("msvalidate.01")
                : fileName().isEmpty() ? Optional.of("google-site-verification") : Optional.empty();
    }

    /** Returns its file's content, given what the file holds now. Bing's has room for each user's code. */
    String fileContent(String now) {
        return switch (engine) {
            case INDEXNOW -> token;
            case GOOGLE -> "google-site-verification: " + token;
            case BING ->
                (now.contains("</users>") ? now : "<?xml version=\"1.0\"?>\n<users>\n</users>\n")
                        .replace("</users>", "\t<user>" + token + "</user>\n</users>");
        };
    }

    /** Tells whether a file with this text gives the proof. */
    boolean isGivenBy(String text) {
        return engine == Engine.BING
                ? Pattern.compile("<user>\\s*" + token + "\\s*</user>", Pattern.CASE_INSENSITIVE)
                        .matcher(text)
                        .find()
                : text.replace("\uFEFF", "").strip().equals(fileContent(""));
    }

    @Override
    public String toString() {
        return "Proof[" + engine + "]";
    }
}
