package dev.portolan.servlet;

import static dev.portolan.servlet.Shop.BASE;
import static dev.portolan.servlet.Shop.pages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.url.Url;
import dev.portolan.servlet.Shop.Reply;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FailuresTest extends ContainerContract {
    private static final EntrySupplier DOWN = entries -> {
        throw new SQLException("password hunter2 refused");
    };

    @Test
    void noBrokenListReplacesTheLastGoodVersion() throws Exception {
        shop.supplier = pages(100);
        shop.start();
        Reply good = shop.get("/sitemap.xml");
        List<EntrySupplier> broken = List.of(
                DOWN,
                entries -> {
                    pages(99).supply(entries);
                    throw new OutOfMemoryError("halfway");
                },
                entries -> entries.addAll(IntStream.range(0, 100).boxed(), i -> {
                    if (i == 99) {
                        throw new IllegalStateException("connection closed");
                    }
                    return Entry.of(BASE + "/p/" + i);
                }),
                entries -> {
                    pages(99).supply(entries);
                    Thread.currentThread().interrupt();
                },
                pages(0),
                pages(69),
                entries -> entries.addAll(IntStream.range(0, 100).boxed(), i -> Entry.of(BASE + "/p/" + i % 20)));

        for (EntrySupplier supplier : broken) {
            shop.pass(Duration.ofMinutes(15));
            Reply reply = shop.change(supplier);
            assertThat(reply.text()).isEqualTo(good.text());
            assertThat(reply.header("Last-Modified")).isEqualTo(good.header("Last-Modified"));
        }
        assertThat(shop.log).hasSameSizeAs(broken).allMatch(line -> line.contains("the last good version stays"));
        assertThat(shop.log.get(5)).contains("from 100 URLs to 69", "invalidateAllowingShrink()");

        shop.supplier = pages(70);
        shop.pass(Duration.ofMinutes(15));
        assertThat(shop.settled().locs()).hasSize(70);
    }

    @Test
    void smallLossesAddUpAndCanBeAllowedOnce() throws Exception {
        shop.supplier = pages(100);
        shop.start();
        shop.get("/sitemap.xml");
        for (int size = 97; size >= 70; size -= 3) {
            assertThat(shop.change(pages(size)).locs()).hasSize(size);
        }
        assertThat(shop.change(pages(67)).locs()).hasSize(70);

        shop.filter.invalidateAllowingShrink();
        assertThat(shop.settled().locs()).hasSize(67);
        assertThat(shop.change(pages(60)).locs()).hasSize(60);
        assertThat(shop.change(pages(20)).locs()).hasSize(60);
    }

    @Test
    void allowShrinkStillServesNoEmptySitemap() throws Exception {
        shop.supplier = pages(100);
        shop.start("", shop.options(BASE).allowShrink());
        shop.get("/sitemap.xml");

        assertThat(shop.change(pages(1)).locs()).hasSize(1);
        assertThat(shop.change(pages(0)).locs()).hasSize(1);
    }

    @Test
    void withNoVersionYetTheAnswerIs503AndTheSupplierIsNotHammered() throws Exception {
        shop.supplier = DOWN;
        shop.start();

        for (int rest : new int[] {5, 10, 20}) {
            shop.calls.set(0);
            for (String path : List.of("/sitemap.xml", "/sitemap-0123456789ab.xml", "/sitemap.xml")) {
                Reply reply = shop.get(path, "If-None-Match", "*");
                assertThat(reply.status()).isEqualTo(503);
                assertThat(reply.header("Retry-After")).isEqualTo(Integer.toString(rest));
                assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
                assertThat(reply.bytes()).isEmpty();
                shop.filter.refresh();
            }
            assertThat(shop.calls).hasValue(1);
            shop.pass(Duration.ofSeconds(rest));
        }
        assertThat(shop.log).hasSize(3).allMatch(line -> line.contains("requests get 503") && line.contains("hunter2"));

        shop.supplier = pages(3);
        assertThat(shop.get("/sitemap.xml").locs()).hasSize(3);
    }

    @Test
    void aSupplierThatHangsIsInterruptedAndItsLateListIgnored() throws Exception {
        shop.start();
        shop.get("/sitemap.xml");
        shop.supplier = entries -> {
            pages(2).supply(entries);
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException swallowed) {
                // Returns as if the list were whole.
            }
        };
        shop.filter.refresh();
        Shop.await(() -> shop.calls.get() == 2);

        shop.pass(Duration.ofSeconds(601));
        assertThat(shop.settled().locs()).hasSize(3);
        assertThat(shop.log).singleElement().asString().contains("took longer than");

        shop.pass(Duration.ofMinutes(15));
        assertThat(shop.change(pages(4)).locs()).hasSize(4);
    }

    @Test
    void callsThatIgnoreTheirInterruptDoNotPileUp() throws Exception {
        Semaphore socket = new Semaphore(0);
        shop.supplier = entries -> socket.acquireUninterruptibly();
        shop.start("", shop.options(BASE).timeout(Duration.ofMillis(20)));
        try {
            for (int i = 0; i < 6; i++) {
                assertThat(shop.get("/sitemap.xml").status()).isEqualTo(503);
                shop.pass(Duration.ofHours(1));
            }
            Shop.await(() -> shop.calls.get() >= 3);
            assertThat(shop.calls).hasValue(3);
            assertThat(shop.log).anyMatch(line -> line.contains("3 earlier calls of the supplier still hang"));
        } finally {
            socket.release(6);
        }
        Shop.awaitIdle();
        assertThat(shop.change(pages(3)).locs()).hasSize(3);
    }

    @Test
    void aBadRowCostsOnlyItsOwnPage() throws Exception {
        List<String> rows = Arrays.asList(
                BASE + "/a 2026-01-02",
                "/relative 2026-01-02",
                null,
                BASE + "/b 2026-02-30",
                "https://other.example/c 2026-01-02",
                "mailto:x\nSEVERE:forged 2026-01-02",
                BASE + "/z 2026-01-02");
        shop.supplier = entries -> entries.addAll(rows, row -> {
            String[] cells = row.split(" ", -1);
            return Entry.of(cells[0]).withLastmod(LocalDate.parse(cells[1]));
        });
        shop.start();

        assertThat(shop.get("/sitemap.xml").paths()).containsExactly("/a", "/z");
        assertThat(shop.log)
                .singleElement()
                .asString()
                .contains("entries left out: 5", "'/relative'", "its host is other.example, not shop.example")
                .hasLineCount(6);
    }

    @Test
    void aPageThatOverflowsAFileLosesOnlyItsExtensions() throws Exception {
        List<Alternate> alternates = IntStream.range(0, 5500)
                .mapToObj(i -> new Alternate("en", Url.parse(BASE + "/" + "x".repeat(1900) + i)))
                .toList();
        shop.supplier = entries -> {
            pages(3).supply(entries);
            entries.add(Entry.of(BASE + "/p/1").withAlternates(alternates));
        };
        shop.start();

        Reply reply = shop.settled();

        assertThat(reply.paths()).containsExactly("/p/0", "/p/1", "/p/2");
        assertThat(reply.text()).doesNotContain("xhtml");
        assertThat(shop.log).singleElement().asString().contains("/p/1: dropped its extensions");
    }

    @Test
    void aWrongBaseUrlIsNamedInOneShortMessage() throws Exception {
        shop.supplier = pages(1000);
        shop.start("", shop.options("https://www.shop.example"));

        assertThat(shop.get("/sitemap.xml").status()).isEqualTo(503);
        assertThat(shop.log).hasSize(2);
        assertThat(shop.log.get(0))
                .contains("left out: 1000", "not www.shop.example")
                .hasLineCount(11);
        assertThat(shop.log.get(1)).contains("no entry under https://www.shop.example/");
    }

    @Test
    void aStreamIsClosedWhateverHappens() throws Exception {
        AtomicInteger closed = new AtomicInteger();
        shop.supplier = entries -> entries.addAll(Stream.of(BASE + "/a").onClose(closed::incrementAndGet), Entry::of);
        shop.start();
        shop.get("/sitemap.xml");
        assertThat(closed).hasValue(1);

        shop.change(entries -> entries.addAll(
                Stream.<String>generate(() -> {
                            throw new IllegalArgumentException("the cursor broke");
                        })
                        .onClose(closed::incrementAndGet),
                Entry::of));
        assertThat(closed).hasValue(2);
        assertThat(shop.log).singleElement().asString().contains("the cursor broke");
    }

    @Test
    void aFolderThatCannotBeWrittenKeepsTheLastGoodVersion() throws Exception {
        shop.supplier = pages(10_000);
        shop.start();
        shop.get("/sitemap.xml");
        Files.delete(shop.store());
        Files.writeString(shop.store(), "in the way");

        assertThat(shop.change(pages(10_001)).locs()).hasSize(10_000);
        assertThat(shop.log).singleElement().asString().contains(shop.store().toString());
    }
}
