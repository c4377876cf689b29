package dev.portolan.builder.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.BuildFixture;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateFolderTest extends BuildFixture {
    @Test
    void ofAnotherToolsSitemapsTheFirstAndTheLatestFewAreKept() throws IOException {
        file("index.html", "Text");
        Files.createDirectory(out);
        for (int version : List.of(1, 2, 3, 4, 5, 6, 6, 1)) {
            Files.writeString(out.resolve("sitemap.xml"), "<urlset><!-- " + version + " --></urlset>");
            scan();
        }

        assertThat(state.resolve("replaced").toFile().list())
                .containsExactlyInAnyOrder("1-sitemap.xml", "4-sitemap.xml", "5-sitemap.xml", "6-sitemap.xml");
        assertThat(state.resolve("replaced/1-sitemap.xml")).content().contains("<!-- 1 -->");
        assertThat(notes).anyMatch(note -> note.endsWith("1-sitemap.xml"));
    }

    @Test
    void onlyAbandonedScratchFoldersAreRemoved() throws IOException {
        Path abandoned = Files.createDirectory(temp.resolve("portolan-scratch1"));
        Files.createFile(abandoned.resolve("lock"));
        Files.createFile(abandoned.resolve("site.db"));
        Path starting = Files.createDirectory(temp.resolve("portolan-scratch2"));
        Path others = file("a.html", "Text");
        file("b.html", "Text");
        Path link = Files.createSymbolicLink(temp.resolve("portolan-scratch3"), others.getParent());

        try (Scratch running = Scratch.in(temp, Duration.ofHours(1))) {
            Path inUse = Files.createFile(running.folder().resolve("file"));
            Scratch.in(temp, Duration.ofHours(1)).close();
            assertThat(inUse).exists();
        }

        assertThat(temp.toFile().listFiles())
                .extracting(File::toPath)
                .containsExactlyInAnyOrder(starting, link, others.getParent());
        assertThat(others).exists();
    }

    @Test
    void afterAFullDiskNoHalfOfAChangeCanBeCommitted() throws IOException {
        String insert = "INSERT INTO origins (name, settings) VALUES (?, ?)";
        try (SiteState open = SiteState.open(state)) {
            Database database = open.database();
            database.number("PRAGMA max_page_count = " + database.number("PRAGMA page_count"));
            database.update(insert, "half of a change", "");

            assertThatThrownBy(() -> database.update(insert, "its other half", "x".repeat(100_000)))
                    .hasMessageContaining("is full");
            assertThatThrownBy(() -> database.update("INSERT INTO origins (name) VALUES ('another thread')"))
                    .hasMessageContaining("is full");
            assertThatThrownBy(database::commit).hasMessageContaining("is full");
        }
        try (SiteState read = SiteState.read(state)) {
            assertThat(read.database().number("SELECT count(*) FROM origins")).isZero();
        }
    }
}
