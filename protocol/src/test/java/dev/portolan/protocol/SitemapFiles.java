package dev.portolan.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.names.FileNames;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Reads a published sitemap with the JDK's parser, and validates it with xmllint: neither shares our code. */
public final class SitemapFiles {
    private SitemapFiles() {}

    /** Returns the urlset files that make up the sitemap in the folder. */
    public static List<Path> parts(Path folder) {
        Path entry = folder.resolve("sitemap.xml");
        Element root = parse(entry);
        return root.getLocalName().equals("urlset")
                ? List.of(entry)
                : elements(root, "sitemap").stream()
                        .map(child -> folder.resolve(text(child, "loc").replaceAll(".*/", "")))
                        .toList();
    }

    /** Returns every {@code url} element, in order. */
    public static List<Element> entries(Path folder) {
        return parts(folder).stream()
                .flatMap(part -> elements(parse(part), "url").stream())
                .toList();
    }

    public static List<String> urls(Path folder) {
        return entries(folder).stream().map(entry -> text(entry, "loc")).toList();
    }

    /** Returns the text of the first descendant of this local name, or "". */
    public static String text(Element parent, String name) {
        List<Element> found = elements(parent, name);
        return found.isEmpty() ? "" : found.get(0).getTextContent();
    }

    public static List<Element> elements(Element parent, String name) {
        NodeList nodes = parent.getElementsByTagNameNS("*", name);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    public static Element parse(Path file) {
        try {
            return DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(bytes(file)))
                    .getDocumentElement();
        } catch (Exception e) {
            throw new AssertionError(file + " does not parse", e);
        }
    }

    /** Returns a file's bytes, uncompressed. */
    public static byte[] bytes(Path file) throws IOException {
        try (InputStream raw = Files.newInputStream(file)) {
            return (file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw).readAllBytes();
        }
    }

    /** Returns each file below the folder with a digest of its bytes. */
    public static Map<String, String> digests(Path folder) throws IOException {
        Map<String, String> digests = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                digests.put(folder.relativize(file).toString(), FileNames.digest(Files.readAllBytes(file)));
            }
        }
        return digests;
    }

    public static void assertPassesSchemas(Path folder) throws IOException, InterruptedException {
        List<Path> parts = parts(folder);
        assertValid("urlset-all.xsd", parts);
        if (!parts.contains(folder.resolve("sitemap.xml"))) {
            assertValid("siteindex.xsd", List.of(folder.resolve("sitemap.xml")));
        }
    }

    private static void assertValid(String schema, List<Path> files) throws IOException, InterruptedException {
        List<String> verdicts = xmllint(schema, files);
        assertThat(verdicts)
                .containsAll(files.stream().map(file -> file + " validates").toList());
    }

    /** Returns the lines that xmllint prints of these files, which for each valid one include "FILE validates". */
    public static List<String> xmllint(String schema, List<Path> files) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Needs.program("xmllint"),
                "--nonet",
                "--noout",
                "--schema",
                Needs.data("xsd/" + schema).toString()));
        files.forEach(file -> command.add(file.toString()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output.lines().toList();
    }
}
