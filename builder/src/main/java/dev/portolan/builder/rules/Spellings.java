package dev.portolan.builder.rules;

import dev.portolan.protocol.url.Url;
import java.util.List;
import java.util.Locale;

/** The addresses that may be one page: with and without a final slash, and with an index file's name. */
public final class Spellings {
    private static final List<String> INDEX_FILES = List.of(
            "index.html",
            "index.htm",
            "index.php",
            "index.xhtml",
            "index.shtml",
            "index.asp",
            "index.aspx",
            "index.jsp",
            "default.htm",
            "default.html",
            "default.asp",
            "default.aspx");

    private Spellings() {}

    /** Tells whether a file of this name stands for its folder. */
    public static boolean isIndexFile(String name) {
        return name.length() >= 9 && name.length() <= 12 && INDEX_FILES.contains(name.toLowerCase(Locale.ROOT));
    }

    /** Tells whether the address names an index file. */
    public static boolean namesIndexFile(Url url) {
        String path = url.path();
        return isIndexFile(path.substring(path.lastIndexOf('/') + 1));
    }

    /** Returns the addresses of the files that a static server may answer this one with, the likeliest first. */
    public static List<Url> ofFile(Url url) {
        Url bare = url.withoutQuery();
        String text = bare.toString();
        String stem = text.endsWith(".html")
                ? text.substring(0, text.length() - ".html".length())
                : text.endsWith("/") ? text.substring(0, text.length() - 1) : text;
        return List.of(bare, folderForm(bare), Url.ofNormalForm(stem), Url.ofNormalForm(stem + ".html"));
    }

    /** Returns the spelling with a final slash and no index file, which all spellings of one page share. */
    public static Url folderForm(Url url) {
        String bare = url.withoutQuery().toString();
        String query = url.toString().substring(bare.length());
        return bare.endsWith("/") ? url : Url.ofNormalForm((namesIndexFile(url) ? url.folder() : bare + "/") + query);
    }
}
