package dev.portolan.console.store;

import java.util.Map;

/** Turns the messages of the shared services, which speak of flags and folders, into ones for a web user. */
public final class Wording {
    private static final Map<String, String> PHRASES = Map.of(
            "build with --check-links", "turn that on in the settings",
            "build with --check-external", "turn that on in the settings",
            " To confirm them, add --verify-bots to --log.", "",
            "Build with --robots, or add the line yourself.", "Add the line that “Files and hosting” shows.",
            "matches --exclude", "matches the left-out path",
            "--max-pages", "the limit on pages",
            "'portolan build --indexnow' writes into published", "you can download under “Search engines”");

    private final DataFolder data;
    private final String root;

    public Wording(DataFolder data) {
        this.data = data;
        this.root = data.root().toString();
    }

    public String of(String message) {
        String text = message.contains(root) ? data.hideIn(message) : message;
        if (text.contains("--")) {
            for (Map.Entry<String, String> phrase : PHRASES.entrySet()) {
                text = text.replace(phrase.getKey(), phrase.getValue());
            }
        }
        return text;
    }
}
