package dev.portolan.builder.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.fetch.WireSite.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;

/** The ways in which a server may send a file other than plainly. */
final class Answers {
    /** Sends a file, which is given with the Content-Type header that it should have. */
    interface Way {
        void send(Wire wire, String type, String file) throws IOException, InterruptedException;
    }

    private Answers() {}

    /** The answer never ends, and comes too slowly to reach any limit of size. */
    static Stream<Named<Way>> stalling() {
        return Stream.of(
                way("silence", (wire, type, file) -> wire.repeat("", 50)),
                way(
                        "dripped headers",
                        (wire, type, file) ->
                                wire.send("HTTP/1.1 200 OK\r\nX: ").repeat("x", 50)),
                way(
                        "a dripped body",
                        (wire, type, file) ->
                                wire.head(200, type).send(half(file)).repeat(" ", 50)));
    }

    /** The file does not arrive whole, and the client can tell. */
    static Stream<Named<Way>> broken() {
        return Stream.of(
                way("a reset at once", (wire, type, file) -> wire.reset()),
                way(
                        "a reset in the body",
                        (wire, type, file) ->
                                wire.head(200, type).send(half(file)).reset()),
                way(
                        "less than its length",
                        (wire, type, file) -> wire.head(200, type, "Content-Length: " + file.length())
                                .send(half(file))),
                way(
                        "a negative length",
                        (wire, type, file) ->
                                wire.head(200, type, "Content-Length: -5").send(half(file))),
                way(
                        "no last chunk",
                        (wire, type, file) -> wire.head(200, type, "Transfer-Encoding: chunked")
                                .send("1\r\n \r\n")),
                way(
                        "false chunks",
                        (wire, type, file) -> wire.head(200, type, "Transfer-Encoding: chunked")
                                .send(file)),
                way("no HTTP", (wire, type, file) -> wire.send("220 mail.example.com ready\r\n")),
                way(
                        "endless headers",
                        (wire, type, file) -> wire.send("HTTP/1.1 200 OK\r\n").repeat("X: y\r\n".repeat(1000), 0)),
                way(
                        "false gzip",
                        (wire, type, file) ->
                                wire.head(200, type, "Content-Encoding: gzip").send(file)),
                way(
                        "false Brotli",
                        (wire, type, file) ->
                                wire.head(200, type, "Content-Encoding: br").send(file)),
                way(
                        "cut gzip",
                        (wire, type, file) ->
                                wire.head(200, type, "Content-Encoding: gzip").send(Arrays.copyOf(gzip(file), 40))),
                way(
                        "a coding that was not offered",
                        (wire, type, file) -> wire.head(200, type, "Content-Encoding: zstd")
                                .send(new byte[] {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD, 0, 0, 1, 0, 0})),
                way("a pause of centuries", (wire, type, file) -> wire.head(503, "Retry-After: 99999999999")),
                way("429 every time", (wire, type, file) -> wire.head(429)));
    }

    /** The first half of the file is followed by more than any limit allows. */
    static Stream<Named<Way>> flooding() {
        return Stream.of(
                way(
                        "an endless body",
                        (wire, type, file) ->
                                wire.head(200, type).send(half(file)).repeat(" ".repeat(65_536), 0)),
                way(
                        "a terabyte",
                        (wire, type, file) -> wire.head(200, type, "Content-Length: " + (1L << 40))
                                .send(half(file))
                                .repeat("<b>".repeat(20_000), 0)),
                way(
                        "over-compressed",
                        (wire, type, file) -> wire.head(200, type, "Content-Encoding: gzip")
                                .send(gzip(half(file) + " ".repeat(60 << 20)))));
    }

    /** Redirects that lead to no file. */
    static Stream<Named<Way>> circling() {
        return Stream.of(
                way("to itself", (wire, type, file) -> wire.head(301, "Location: " + wire.path())),
                way(
                        "ever onward",
                        (wire, type, file) -> wire.head(
                                302, "Location: " + wire.path() + (wire.path().contains("?") ? "1" : "?n=1"))),
                way("to nowhere", (wire, type, file) -> wire.head(302)),
                way("to a local file", (wire, type, file) -> wire.head(302, "Location: file:///nothing")));
    }

    /** The file arrives whole, and a browser would read it. */
    static Stream<Named<Way>> odd() {
        return Stream.of(
                way("no type", (wire, type, file) -> wire.head(200).send(file)),
                way(
                        "the type of a page",
                        (wire, type, file) ->
                                wire.head(200, "Content-Type: TEXT/HTML;").send(file)),
                way(
                        "an unknown charset",
                        (wire, type, file) ->
                                wire.head(200, type + "; charset=\"no such\"").send(file)),
                way(
                        "the wrong charset",
                        (wire, type, file) ->
                                wire.head(200, type + "; charset=shift_jis").send(file)),
                way(
                        "UTF-16 that is called UTF-8",
                        (wire, type, file) ->
                                wire.head(200, type + "; charset=utf-8").send(file.getBytes(StandardCharsets.UTF_16))),
                way(
                        "a charset as its coding",
                        (wire, type, file) ->
                                wire.head(200, type, "Content-Encoding: UTF-8").send(file)),
                way(
                        "gzip under its old name",
                        (wire, type, file) ->
                                wire.head(200, type, "Content-Encoding: x-gzip").send(gzip(file))),
                way(
                        "deflate",
                        (wire, type, file) -> wire.head(200, type, "Content-Encoding: deflate")
                                .send(deflate(file))),
                way(
                        "early hints",
                        (wire, type, file) -> wire.send("HTTP/1.1 103 Early Hints\r\n\r\n")
                                .head(200, type)
                                .send(file)),
                way(
                        "HTTP/1.0 with bare line feeds",
                        (wire, type, file) -> wire.send("HTTP/1.0 200\n" + type + "\n\n" + file)));
    }

    private static Named<Way> way(String name, Way way) {
        return Named.of(name, way);
    }

    private static String half(String file) {
        return file.substring(0, file.length() / 2);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }

    private static byte[] deflate(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }
}
