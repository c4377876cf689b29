package dev.portolan.protocol.address;

import dev.portolan.protocol.url.Url;
import java.util.Locale;
import java.util.Set;

/** What an address's extension says is there. */
public enum FileKind {
    /** It says nothing for sure: {@code /wiki/Node.js} is a page. */
    UNKNOWN,
    DOCUMENT,
    /** An image, an archive, a recording or the like. */
    BINARY;

    private static final Set<String> DOCUMENTS =
            Set.of("pdf", "doc", "docx", "xls", "xlsx", "ppt", "pptx", "odt", "ods", "odp", "rtf", "epub");
    private static final Set<String> BINARIES = Set.of(
            "jpg", "jpeg", "png", "gif", "webp", "avif", "svg", "ico", "bmp", "tif", "tiff", "heic", "psd", "eps",
            "mp3", "mp4", "m4a", "m4v", "mov", "avi", "mkv", "webm", "ogg", "ogv", "wav", "flac", "wmv", "flv", "zip",
            "gz", "tgz", "bz2", "xz", "zst", "7z", "rar", "tar", "iso", "dmg", "exe", "msi", "deb", "rpm", "apk", "jar",
            "whl", "bin", "woff", "woff2", "ttf", "otf", "eot", "css");

    public static FileKind of(Url url) {
        String text = url.withoutQuery().toString();
        int dot = text.lastIndexOf('.');
        if (dot < 0 || text.length() - dot > 6 || text.endsWith(Spellings.HTML)) {
            return UNKNOWN;
        }
        String extension = text.substring(dot + 1).toLowerCase(Locale.ROOT);
        FileKind kind = DOCUMENTS.contains(extension) ? DOCUMENT : BINARIES.contains(extension) ? BINARY : UNKNOWN;
        // A wiki has a page about each file: /wiki/File:Map.png.
        return kind != UNKNOWN && (url.path().contains(":") || url.path().contains("%3A")) ? UNKNOWN : kind;
    }
}
