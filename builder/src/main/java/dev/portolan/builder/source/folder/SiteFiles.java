package dev.portolan.builder.source.folder;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.protocol.address.FileKind;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.protocol.publish.Ownership;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.url.percent.PercentEncoding;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of a folder, by the address at which a web server serves each. */
final class SiteFiles {
    private static final Set<String> HTML = Set.of("html", "htm", "xhtml", "shtml");
    /** Search engines' proofs of ownership end in .html, but are no pages. */
    private static final Pattern PROOF = Pattern.compile(
            "(google[0-9a-f]{16}|yandex_[0-9a-f]{16}|baidu_verify_[\\w-]+|naver[0-9a-f]{32}|pinterest-[0-9a-f]{5})\\.html");

    /**
     * One file.
     *
     * @param path where it is
     * @param relative its path within the folder, percent-encoded
     * @param isHtml whether its name says so
     */
    record SiteFile(Path path, String relative, boolean isHtml) {}

    private final Url base;
    private final Map<Url, SiteFile> byUrl = new HashMap<>();
    private final List<Url> pages = new ArrayList<>();

    private SiteFiles(Url base) {
        this.base = base;
    }

    /** Lists a folder, following links to files and folders. What starts with a dot is left out. */
    static SiteFiles scan(Path folder, Url base, boolean cleanUrls, Listener listener) throws IOException {
        Path root = folder.toRealPath();
        Deque<String> folders = new ArrayDeque<>();
        List<SiteFile> found = new ArrayList<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                if (!folders.isEmpty() && isHidden(directory)) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                folders.push(folders.isEmpty() ? "" : folders.element() + encodedName(directory) + "/");
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path directory, @Nullable IOException error) {
                folders.pop();
                return error == null ? FileVisitResult.CONTINUE : visitFileFailed(directory, error);
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !isHidden(file)) {
                    String relative = folders.element() + encodedName(file);
                    boolean html = HTML.contains(
                            relative.substring(relative.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
                    found.add(new SiteFile(
                            file,
                            relative,
                            html
                                    && !(folders.size() == 1
                                            && PROOF.matcher(relative).matches())));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException error) {
                if (error instanceof FileSystemLoopException || isHidden(file)) {
                    return FileVisitResult.CONTINUE;
                }
                throw Failure.badInput(
                        "cannot read " + Failure.describe(error) + ". The sitemap would lack its pages.");
            }
        });
        SiteFiles files = new SiteFiles(base);
        // In reverse, so that index.html takes its folder's address before index.htm can.
        found.sort(Comparator.comparing(SiteFile::relative).reversed());
        for (SiteFile file : found) {
            files.add(file, cleanUrls, listener);
        }
        files.pages.sort(null);
        return files;
    }

    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }

    /** What a name is as text depends on the locale, unless it is ASCII; a path's URI holds its very bytes. */
    private static String encodedName(Path path) {
        String name = String.valueOf(path.getFileName());
        if (US_ASCII.newEncoder().canEncode(name)) {
            return encode(name);
        }
        String[] segments = path.toUri().toASCIIString().split("/", 0);
        return PercentEncoding.normalize(segments[segments.length - 1].replace("%5C", "/"));
    }

    /** Encodes a file's path, given with one character for each of its bytes. A backslash separates, as on Windows. */
    static String encode(String bytes) {
        StringBuilder escaped = new StringBuilder(bytes.length());
        for (int i = 0; i < bytes.length(); i++) {
            char c = bytes.charAt(i);
            if (c >= 127 || c == '%' || c == '?') {
                escaped.append('%').append(HexFormat.of().toHexDigits((byte) c));
            } else {
                escaped.append(c == '\\' ? '/' : c);
            }
        }
        return PercentEncoding.normalize(escaped.toString());
    }

    private void add(SiteFile file, boolean cleanUrls, Listener listener) throws IOException {
        Url exact = base.tryResolve("./" + file.relative).orElse(null);
        if (exact == null) {
            listener.warn(
                    file.path + " is left out, as its address would be longer than " + Url.MAX_LENGTH + " characters.");
            return;
        }
        String name = file.relative.substring(file.relative.lastIndexOf('/') + 1);
        if (name.startsWith("sitemap")
                && file.isHtml
                && FileNames.isPartOrCompanion(file.relative)
                && Ownership.isOurs(file.path)) {
            byUrl.put(exact, file);
            return;
        }
        Url url = exact;
        if (file.isHtml
                && name.startsWith("index.")
                && Spellings.isIndexFile(name)
                && !byUrl.containsKey(exact.folder())) {
            url = exact.folder();
        } else if (cleanUrls && name.endsWith(".html")) {
            url = base.resolve("./" + file.relative.substring(0, file.relative.length() - ".html".length()));
        }
        byUrl.put(url, file);
        if (file.isHtml || FileKind.of(url) == FileKind.DOCUMENT) {
            pages.add(url);
        }
    }

    /** Returns the addresses of the HTML files and documents, sorted. */
    List<Url> pages() {
        return pages;
    }

    @Nullable
    SiteFile at(Url url) {
        return byUrl.get(url);
    }

    /** Returns the address of the file that servers answer this one with, or the address itself if there is none. */
    Url spell(Url url) {
        if (byUrl.containsKey(url)) {
            return url;
        }
        return Spellings.ofFile(url).stream()
                .filter(byUrl::containsKey)
                .findFirst()
                .orElse(url);
    }
}
