package dev.portolan.builder.decide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.rank.Priorities;
import dev.portolan.builder.source.Sighting;
import dev.portolan.builder.source.Source;
import dev.portolan.builder.source.web.CrawlSource;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PriorityTest extends BuildFixture {
    private Source visits(Map<String, Double> ranks) {
        return (settings, listener) -> context -> {
            for (Map.Entry<String, Double> page : ranks.entrySet()) {
                context.sightings()
                        .add(new Sighting.Visited(Url.parse(site.url(page.getKey())), page.getValue(), null));
            }
        };
    }

    @Test
    void anUnvisitedPageRanksBelowARarelyVisitedOne() throws IOException {
        site.page("/", "/rare", "/unvisited").page("/rare").page("/unvisited");
        crawl();
        assertThat(values("priority")).containsEntry("/unvisited", "0.6");

        build(settings(), new CrawlSource(site.url("/")), visits(Map.of("/", 1.0, "/rare", 0.37)));

        assertThat(values("priority")).isEqualTo(Map.of("/", "1.0", "/rare", "0.4", "/unvisited", "0.3"));
    }

    @Test
    void noPublishedValueTurnsThatOrderRound() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            double least = random.nextDouble(0.1, 1);
            double unvisited = Priorities.belowVisited(random.nextDouble(0.1, 1), least);

            assertThat(Priorities.settle(unvisited, random.nextInt(1, 11) / 10.0))
                    .isBetween(0.1, Priorities.settle(least, random.nextInt(1, 11) / 10.0));
        }
    }
}
