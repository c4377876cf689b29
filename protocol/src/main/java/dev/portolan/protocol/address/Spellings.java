package dev.portolan.protocol.address;

import dev.portolan.protocol.url.Url;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The addresses that may be one page: with and without a final slash, and with an index file's name. */
public final class Spellings {
    /** Among spellings of which nothing else is known, the greatest is listed: the one with a final slash, if any. */
    public static final Comparator<String> PREFERENCE =
            Comparator.<String, Boolean>comparing(url -> url.endsWith("/")).thenComparing(Comparator.reverseOrder());

    /** A folder with clean URLs serves {@code /about} from the file with this ending. Elsewhere they are two pages. */
    public static final String HTML = ".html";

    private static final String LONGEST_INDEX_FILE = "/default.html";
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

    /** Returns the length of the start that an address shares with all its other spellings. */
    public static int stemLength(String url) {
        if (url.indexOf('?') >= 0) {
            return url.length();
        }
        int slash = url.indexOf('/', url.length() - LONGEST_INDEX_FILE.length());
        for (int next = slash; next >= 0; next = url.indexOf('/', next + 1)) {
            slash = next;
        }
        if (slash >= 0 && (slash == url.length() - 1 || isIndexFile(url.substring(slash + 1)))) {
            return slash;
        }
        return url.length() - (url.endsWith(HTML) ? HTML.length() : 0);
    }
}
