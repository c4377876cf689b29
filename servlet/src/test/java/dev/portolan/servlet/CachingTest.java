package dev.portolan.servlet;

import static dev.portolan.servlet.Shop.BASE;
import static dev.portolan.servlet.Shop.pages;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.servlet.Shop.Reply;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CachingTest extends ContainerContract {
    private final CountDownLatch gate = new CountDownLatch(1);

    private EntrySupplier gated(int count) {
        return entries -> {
            pages(count).supply(entries);
            gate.await();
        };
    }

    @Test
    void generatesOnceForRequestsThatArriveTogether() throws Exception {
        shop.supplier = gated(5);
        shop.start();
        assertThat(shop.calls).hasValue(0);

        List<CompletableFuture<Reply>> replies = Stream.generate(() -> shop.send("GET", "/sitemap.xml"))
                .limit(30)
                .toList();
        Shop.await(() -> requestsWaiting() == 30);
        gate.countDown();

        replies.forEach(reply -> assertThat(reply.join().locs()).hasSize(5));
        assertThat(shop.calls).hasValue(1);
    }

    private static long requestsWaiting() {
        return Thread.getAllStackTraces().values().stream()
                .filter(stack ->
                        Stream.of(stack).anyMatch(frame -> frame.getMethodName().equals("awaitAge")))
                .count();
    }

    @Test
    void cachesForAnHour() throws Exception {
        shop.start();
        shop.get("/sitemap.xml");
        shop.supplier = pages(4);

        shop.pass(Duration.ofSeconds(3599));
        assertThat(shop.settled().locs()).hasSize(3);
        shop.pass(Duration.ofSeconds(1));
        assertThat(shop.settled().locs()).hasSize(4);
        assertThat(shop.calls).hasValue(2);
    }

    @Test
    void cachesUntilInvalidated() throws Exception {
        Duration forever = ChronoUnit.FOREVER.getDuration();
        shop.start("", shop.options(BASE).cacheFor(forever).timeout(forever));
        shop.get("/sitemap.xml");
        shop.supplier = pages(4);

        shop.pass(Duration.ofDays(1000));
        assertThat(shop.settled().locs()).hasSize(3);
        shop.filter.invalidate();
        shop.filter.invalidate();
        assertThat(shop.calls).hasValue(1);
        assertThat(shop.settled().locs()).hasSize(4);
        assertThat(shop.calls).hasValue(2);
    }

    @Test
    void servesTheOldVersionMeanwhileAndLosesNoInvalidation() throws Exception {
        shop.start();
        shop.get("/sitemap.xml");
        shop.pass(Duration.ofSeconds(5));
        shop.supplier = gated(4);
        shop.filter.refresh();
        Shop.await(() -> shop.calls.get() == 2);

        shop.supplier = pages(5);
        shop.filter.invalidate();
        assertThat(shop.get("/sitemap.xml").locs()).hasSize(3);
        gate.countDown();
        Shop.awaitIdle();
        shop.pass(Duration.ofSeconds(5));

        assertThat(shop.settled().locs()).hasSize(5);
        assertThat(shop.calls).hasValue(3);
    }

    @Test
    void aCostlySupplierRestsHoweverOftenItIsInvalidated() throws Exception {
        shop.supplier = entries -> {
            pages(3).supply(entries);
            shop.pass(Duration.ofSeconds(10));
        };
        shop.start();
        shop.get("/sitemap.xml");

        assertThat(shop.change(pages(4)).locs()).hasSize(3);
        shop.pass(Duration.ofSeconds(35));
        assertThat(shop.settled().locs()).hasSize(4);
    }

    @Test
    void aRefreshBeforeTheStartWarmsTheCache() throws Exception {
        SitemapFilter filter = shop.options(BASE).build();
        shop.deploy("", (classes, context) -> filter.register(context).refresh());
        Shop.await(() -> shop.calls.get() == 1);

        assertThat(shop.get("/sitemap.xml").locs()).hasSize(3);
        assertThat(shop.calls).hasValue(1);
    }

    @Test
    void aReplacedPartStaysForADay() throws Exception {
        shop.supplier = pages(30);
        shop.start("", shop.options(BASE).maxUrls(10));
        List<String> old = shop.get("/sitemap.xml").paths();
        List<String> texts = old.stream().map(path -> shop.get(path).text()).toList();
        EntrySupplier moved =
                entries -> entries.addAll(Stream.iterate(0, i -> i + 1).limit(30), i -> Entry.of(BASE + "/moved/" + i));

        assertThat(shop.change(moved).paths()).doesNotContainAnyElementsOf(old);
        shop.pass(Duration.ofHours(23));
        shop.settled();
        assertThat(old.stream().map(path -> shop.get(path).text())).isEqualTo(texts);

        shop.pass(Duration.ofHours(2));
        shop.settled();
        assertThat(old).allMatch(path -> shop.get(path).status() == 404);
    }

    @Test
    void aPartMayBeTheFirstRequestAfterARestart() throws Exception {
        shop.supplier = pages(30);
        shop.start("", shop.options(BASE).maxUrls(10));
        String part = shop.get("/sitemap.xml").paths().get(0);
        shop.stop();
        shop.start("", shop.options(BASE).maxUrls(10));

        assertThat(shop.get(part).locs()).startsWith(BASE + "/p/0");
    }
}
