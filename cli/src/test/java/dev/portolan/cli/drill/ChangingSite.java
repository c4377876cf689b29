package dev.portolan.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.protocol.SitemapFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A site that is edited at random between builds, and knows what its sitemap must then say. */
final class ChangingSite {
    private static final int PAGES = 60;

    private final TestSite site;
    private final Random random;
    private final List<String> paths = new ArrayList<>();
    private final Set<String> edited = new HashSet<>();
    private Map<String, String> published = Map.of();
    private Instant editedAt = Instant.EPOCH;
    private int made;

    ChangingSite(TestSite site, Random random) {
        this.site = site;
        this.random = random;
        edit();
    }

    /** Removes a few pages, rewrites a few, and adds some. */
    void edit() {
        editedAt = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        for (int i = 0; i < 4 && !paths.isEmpty(); i++) {
            site.on(paths.remove(random.nextInt(paths.size())), TestSite.Reply.status(410));
            write(paths.get(random.nextInt(paths.size())));
        }
        while (paths.size() < PAGES) {
            paths.add("/" + word() + "-" + made++);
            write(paths.get(paths.size() - 1));
        }
        write("/", paths.toArray(String[]::new));
    }

    private void write(String path, String... links) {
        String word = word();
        site.on(path, TestSite.Reply.html(TestSite.html(word, links)).with("ETag", "\"" + word + "\""));
        edited.add(site.url(path));
    }

    private String word() {
        return random.ints(9, 'a', 'z').mapToObj(Character::toString).collect(Collectors.joining());
    }

    private List<String> urls() {
        return Stream.concat(Stream.of("/"), paths.stream()).map(site::url).toList();
    }

    /** Takes it that nothing was ever published. */
    void forgetSitemap() {
        published = Map.of();
    }

    /** After a kill, the sitemap has every page that both versions list, and none that neither does. */
    void assertWhole(Path out) {
        if (published.isEmpty() && Files.notExists(out.resolve("sitemap.xml"))) {
            return;
        }
        List<String> urls = urls();
        assertThat(SitemapFiles.urls(out))
                .doesNotHaveDuplicates()
                .containsAll(urls.stream()
                        .filter(url -> published.isEmpty() || published.containsKey(url))
                        .toList())
                .allMatch(url -> urls.contains(url) || published.containsKey(url));
    }

    /** After a build, it lists the site as it is. Each edit has moved its page's date, and no other date has moved. */
    void assertRight(Path out) {
        Map<String, String> dates = SitemapFiles.entries(out).stream()
                .collect(Collectors.toMap(
                        entry -> SitemapFiles.text(entry, "loc"), entry -> SitemapFiles.text(entry, "lastmod")));
        assertThat(dates).containsOnlyKeys(urls());
        dates.forEach((url, date) -> {
            if (published.containsKey(url) && edited.contains(url)) {
                assertThat(date).as(url).isGreaterThanOrEqualTo(editedAt.toString());
            } else {
                assertThat(date).as(url).isEqualTo(published.getOrDefault(url, ""));
            }
        });
        published = dates;
        edited.clear();
    }
}
