package dev.portolan.builder.source.beacon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.input.Input;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.source.list.ListSource;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UpdatesTest extends BuildFixture {
    @Test
    void updatesPushNoBuildOutOfTheShrinkGuard() throws IOException {
        assertThat(list(100).refusal()).isNull();
        now = now.plus(Duration.ofDays(1));
        assertThat(list(80).refusal()).isNull();
        for (int i = 0; i < 10; i++) {
            now = now.plus(Duration.ofDays(1));
            assertThat(update().refusal()).isNull();
        }
        assertThat(list(60).refusal()).contains("shrink to 60 URLs, from 100");
    }

    @Test
    void ofADaysUpdatesFewStayOnRecord() throws IOException {
        list(20);
        for (int i = 0; i < 10; i++) {
            update();
        }
        try (SiteState read = SiteState.read(state)) {
            assertThat(read.builds().recentlyPublished(60)).hasSizeBetween(3, 4);
            assertThat(read.builds().lastFull().orElseThrow().id()).isEqualTo(1);
        }
    }

    private BuildResult list(int pages) throws IOException {
        Path list = Files.write(
                temp.resolve("pages.txt"),
                IntStream.range(0, pages).mapToObj(i -> PUBLIC + "/p/" + i).toList());
        return build(settings().baseUrl(Url.parse(PUBLIC)), new ListSource(Input.of(list)));
    }

    private BuildResult update() throws IOException {
        CarriedOver rest = new CarriedOver(url -> false);
        return Pipeline.build(
                settings().baseUrl(Url.parse(PUBLIC)).build(), List.of(rest), List.of(rest), warnings::add);
    }
}
