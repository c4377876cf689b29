package dev.portolan.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.cli.Run;
import dev.portolan.report.ReportFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportCommandTest extends ReportFixture {
    private Run build(String... flags) throws IOException {
        file("index.html", sound("home", "", "<img src=lost.png alt=Lost>"));
        return Run.of(Stream.concat(
                        Stream.of("build", temp.resolve("site"), "--base-url", PUBLIC, "--out", out, "--state", state),
                        Stream.of(flags))
                .toArray());
    }

    @Test
    void writesThePageAndTheTablesAndSumsUp() throws IOException {
        build();

        Run run = Run.of(
                "report", "--state", state, "--out", temp.resolve("new/report.html"), "--csv", temp.resolve("tables"));

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("Listed in the sitemap: 1", "no-sitemap-in-robots", "report.html");
        assertThat(temp.resolve("new/report.html")).content(UTF_8).startsWith("<!doctype html>");
        assertThat(temp.resolve("tables/page-rank.csv")).content(UTF_8).startsWith("url,title,rank");
    }

    @Test
    void failsOnTheNamedAdviceOnly() throws IOException {
        assertThat(build("--check-links").status()).isZero();

        Run failed = Run.of("report", "--state", state, "--json", "--fail-on", "missing-h1,broken-links");

        assertThat(failed.status()).isOne();
        assertThat(failed.err()).contains("broken-links on 1 page", "/lost.png");
        assertThat(lines(failed.json().get("brokenLinks"), "url", "status", "linkedFrom"))
                .containsExactly("/lost.png 404 [/]");
        assertThat(Run.of("report", "--state", state, "--fail-on", "missing-h1").status())
                .isZero();
    }

    @Test
    void logsAddUpOverFilesAndRuns() throws IOException {
        build();
        Path one = Files.writeString(
                temp.resolve("one.log"), line("66.249.66.1", "2026-05-01T08:00:00Z", "/", 200, GOOGLEBOT) + "\n");
        Path two = Files.writeString(
                temp.resolve("two.log"), line("66.249.66.1", "2026-05-02T08:00:00Z", "/", 200, GOOGLEBOT) + "\n");
        Run.of("report", "--state", state, "--log", one, two);

        Run run = Run.withInput(
                line("66.249.66.1", "2026-05-03T08:00:00Z", "/", 200, GOOGLEBOT) + "\n",
                "report",
                "--state",
                state,
                "--json",
                "--log",
                two,
                "-");

        assertThat(lines(run.json().get("bots"), "name", "hits")).containsExactly("Googlebot 3");
    }

    @ParameterizedTest
    @CsvSource({
        "--fail-on=broken, broken-links",
        "--verify-bots, --log",
        "--log=no-such.log, no-such.log",
        "--out=., is a folder"
    })
    void wrongUsageSaysHowToMendIt(String flag, String hint) throws IOException {
        build();

        Run run = Run.of("report", "--state", state, flag);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(hint);
    }

    @Test
    void aSiteThatWasNeverBuiltIsToldSo() {
        Run run = Run.of("report", "--state", state, "--log", "-");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("portolan build");
        assertThat(state).doesNotExist();
    }
}
