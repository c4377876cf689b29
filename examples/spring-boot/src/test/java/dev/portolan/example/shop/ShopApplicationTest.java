package dev.portolan.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.portolan.servlet.SitemapFilter;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.client.RestClient;

class ShopApplicationTest {
    private static final String BASE = "https://shop.example/store";

    private RestClient client;

    @Test
    void theSitemapFollowsTheDatabase() throws InterruptedException {
        try (ConfigurableApplicationContext shop = SpringApplication.run(
                ShopApplication.class,
                "--server.port=0",
                "--server.servlet.context-path=/store",
                "--shop.base-url=" + BASE,
                "--spring.main.banner-mode=off",
                "--logging.level.root=warn")) {
            client = RestClient.create(
                    "http://127.0.0.1:" + shop.getEnvironment().getProperty("local.server.port") + "/store");

            assertThat(locs("/sitemap.xml")).containsExactly(BASE + "/products/1", BASE + "/products/2");
            assertThat(get("/sitemap.xml")).contains("<lastmod>2026-03-04T10:00:00");
            assertThat(get("/products/2")).isEqualTo("Chart of the Baltic");

            client.post().uri("/products?name=Compass").retrieve().toBodilessEntity();
            assertThat(onceItHas("/products/3")).hasSize(3);

            shop.getBean(JdbcClient.class)
                    .sql("insert into product (name) select 'Chart' from system_range(1, 50000)")
                    .update();
            shop.getBean(SitemapFilter.class).invalidate();
            assertThat(onceItHas("<sitemapindex").stream()
                            .mapToInt(
                                    part -> locs(part.substring(BASE.length())).size())
                            .sum())
                    .isEqualTo(50_003);
            assertThat(shop.getBean(HikariDataSource.class)
                            .getHikariPoolMXBean()
                            .getActiveConnections())
                    .isZero();
        }
    }

    /** A slow generation goes on after the request that started it has got the old version. */
    private List<String> onceItHas(String text) throws InterruptedException {
        for (int tries = 0; tries < 1200 && !get("/sitemap.xml").contains(text); tries++) {
            Thread.sleep(100);
        }
        return locs("/sitemap.xml");
    }

    private String get(String path) {
        return client.get().uri(path).retrieve().body(String.class);
    }

    private List<String> locs(String path) {
        return Pattern.compile("<loc>(.*?)</loc>")
                .matcher(get(path))
                .results()
                .map(loc -> loc.group(1))
                .toList();
    }
}
