package dev.portolan.servlet;

import static dev.portolan.servlet.Shop.BASE;
import static dev.portolan.servlet.Shop.pages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.servlet.Shop.Reply;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class HttpTest extends ContainerContract {
    private static final String MODIFIED = "Wed, 04 Mar 2026 05:06:07 GMT";
    private static final String EARLIER = "Wed, 04 Mar 2026 05:06:06 GMT";

    @Test
    void servesBothEncodingsAndHeadFromMemoryAndFromDisk() throws Exception {
        shop.start();
        for (int size : new int[] {3, 10_000}) {
            Reply plain = shop.change(pages(size));
            Reply packed = shop.get("/sitemap.xml", "Accept-Encoding", "br, gzip");

            assertThat(plain.locs()).hasSize(size).startsWith(BASE + "/p/0");
            assertThat(plain.header("Content-Encoding")).isEmpty();
            assertThat(packed.header("Content-Encoding")).isEqualTo("gzip");
            assertThat(new GZIPInputStream(new ByteArrayInputStream(packed.bytes())))
                    .hasBinaryContent(plain.bytes());
            assertThat(packed.header("ETag")).matches("\"\\w+\"").isNotEqualTo(plain.header("ETag"));
            for (Reply whole : List.of(plain, packed)) {
                assertThat(whole.header("Content-Type")).isEqualToIgnoringCase("application/xml;charset=UTF-8");
                assertThat(whole.header("Vary")).isEqualTo("Accept-Encoding");
                assertThat(whole.header("Content-Length")).isEqualTo(Integer.toString(whole.bytes().length));
                Reply head = shop.send("HEAD", "/sitemap.xml", "Accept-Encoding", whole.header("Content-Encoding"))
                        .join();
                assertThat(head.status()).isEqualTo(200);
                for (String name : List.of("ETag", "Last-Modified", "Content-Length", "Content-Encoding", "Vary")) {
                    assertThat(head.header(name)).as(name).isEqualTo(whole.header(name));
                }
            }
        }
    }

    @Test
    void rfc9110_preconditions() throws Exception {
        shop.start();
        Reply whole = shop.get("/sitemap.xml");
        String etag = whole.header("ETag");
        assertThat(whole.header("Last-Modified")).isEqualTo(MODIFIED);

        expect(304, "If-None-Match", etag);
        expect(304, "If-None-Match", "\"other\", W/" + etag);
        expect(304, "If-None-Match", "\"other\"", "If-None-Match", etag);
        expect(304, "If-None-Match", "*");
        expect(200, "If-None-Match", "\"other\"");
        expect(200, "If-None-Match", etag, "Accept-Encoding", "gzip");
        expect(200, "If-None-Match", "\"other\"", "If-Modified-Since", MODIFIED);
        expect(304, "If-None-Match", etag, "If-Modified-Since", EARLIER);
        expect(304, "If-Modified-Since", MODIFIED);
        expect(304, "If-Modified-Since", "Wednesday, 04-Mar-26 05:06:07 GMT");
        expect(304, "If-Modified-Since", "Wed Mar  4 05:06:07 2026");
        expect(200, "If-Modified-Since", EARLIER);
        expect(200, "If-Modified-Since", "yesterday");
        expect(200, "If-Modified-Since", MODIFIED, "If-Modified-Since", MODIFIED);
        expect(200, "If-Match", etag, "If-Unmodified-Since", EARLIER);
        expect(412, "If-Match", "W/" + etag);
        expect(412, "If-Match", "\"other\"", "If-None-Match", etag);
        expect(412, "If-Unmodified-Since", EARLIER);
        expect(200, "If-Unmodified-Since", MODIFIED);
        expect(200, "Range", "bytes=0-9");

        Reply unchanged = shop.get("/sitemap.xml", "If-None-Match", etag);
        for (String name : List.of("ETag", "Vary", "Cache-Control")) {
            assertThat(unchanged.header(name)).isNotEmpty().isEqualTo(whole.header(name));
        }
        assertThat(unchanged.header("Content-Length")).isIn("", whole.header("Content-Length"));
    }

    private void expect(int status, String... headers) {
        Reply reply = shop.get("/sitemap.xml", headers);
        assertThat(reply.status()).as(String.join(" ", headers)).isEqualTo(status);
        assertThat(reply.bytes().length > 0).isEqualTo(status == 200);
    }

    @Test
    void validatorsMoveOnlyWithTheBytes() throws Exception {
        shop.supplier = pages(200);
        shop.start("", shop.options(BASE).maxUrls(20));
        Reply index = shop.get("/sitemap.xml");
        List<Reply> before = index.paths().stream().map(shop::get).toList();

        Reply again = shop.change(pages(200));
        assertThat(shop.calls).hasValue(2);
        assertThat(again.header("ETag")).isEqualTo(index.header("ETag"));
        assertThat(again.header("Last-Modified")).isEqualTo(MODIFIED);

        shop.change(entries -> {
            pages(200).supply(entries);
            entries.add(Entry.of(BASE + "/p/7").withPriority(0.9));
        });
        int changed = 0;
        for (int i = 0; i < before.size(); i++) {
            Reply after = shop.get(index.paths().get(i));
            boolean same = after.text().equals(before.get(i).text());
            assertThat(after.header("ETag").equals(before.get(i).header("ETag")))
                    .isEqualTo(same);
            assertThat(after.header("Last-Modified").equals(MODIFIED)).isEqualTo(same);
            changed += same ? 0 : 1;
        }
        assertThat(changed).isOne();
    }

    @Test
    void aChangeWithinTheSameSecondIsNotMissed() throws Exception {
        shop.start();
        shop.get("/sitemap.xml");
        shop.pass(Duration.ofMillis(990));
        shop.supplier = pages(4);
        shop.filter.invalidate();
        shop.settled();

        assertThat(shop.get("/sitemap.xml", "If-Modified-Since", MODIFIED).locs())
                .hasSize(4);
    }

    @Test
    void theEtagOutlivesARestart() throws Exception {
        shop.start();
        String etag = shop.get("/sitemap.xml").header("ETag");
        shop.stop();
        shop.start();

        expect(304, "If-None-Match", etag);
    }
}
