package dev.portolan.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.TestSite;
import dev.portolan.cli.Run;
import dev.portolan.console.store.DataFolder;
import dev.portolan.protocol.SitemapFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@link DiskDrillTest} runs. The disk is filled to ever more room, so that each write gets its turn to fail. */
public final class DiskDrills {
    private static final int BLOCK = 4096;

    private final TestSite site;
    private final ChangingSite changing;
    private final Path temp;
    private final Path disk;
    private Path out;
    private Path state;

    private DiskDrills(TestSite site, Path temp) {
        this.site = site;
        this.changing = new ChangingSite(site, new Random(1));
        this.temp = temp;
        this.disk = temp.resolve("disk");
        this.out = temp.resolve("out");
        this.state = temp.resolve("state");
    }

    /** Takes the kind of folder that is on the disk, and the folder in which the disk is mounted. */
    public static void main(String[] arguments) throws Exception {
        try (TestSite site = new TestSite()) {
            DiskDrills drills = new DiskDrills(site, Path.of(arguments[1]));
            switch (arguments[0]) {
                case "output" -> drills.output();
                case "state" -> drills.state();
                default -> drills.temporary();
            }
        }
        System.exit(0);
    }

    private void output() throws Exception {
        out = disk.resolve("out");
        recover();
        Run run;
        int room = 0;
        do {
            changing.edit();
            Map<String, String> before = SitemapFiles.digests(out);
            run = withRoom(room++ * 2 * BLOCK, build());
            if (run.status() != 0) {
                assertNamesTheDisk(run);
                assertThat(SitemapFiles.digests(out)).isEqualTo(before);
            }
            recover();
        } while (run.status() != 0);
        assertThat(room).isGreaterThan(3);

        changing.edit();
        assertNamesTheDisk(readOnly(build()));
        assertSucceeds(readOnly(build("--dry-run")));
        recover();
    }

    private void state() throws Exception {
        state = disk.resolve("state");
        for (int room = 0; room < 600_000; room += 150_000) {
            DataFolder.delete(state);
            assertNamesTheDisk(withRoom(room, build()));
        }
        recover();
        Run run;
        int room = 0;
        do {
            changing.edit();
            run = withRoom(room++ * 5 * BLOCK, build());
            if (run.status() != 0) {
                assertNamesTheDisk(run);
            }
            changing.assertWhole(out);
            Aftermath.assertOpens(state);
            assertThat(state.resolve("site")).hasContent(site.url("/"));
            recover();
        } while (run.status() != 0);
        assertThat(room).isGreaterThan(3);

        changing.edit();
        Map<String, String> before = SitemapFiles.digests(out);
        assertNamesTheDisk(readOnly(build()));
        assertThat(SitemapFiles.digests(out)).isEqualTo(before);
        assertSucceeds(readOnly("explain", "/", "--state", state));
        assertSucceeds(readOnly("report", "--state", state, "--out", temp.resolve("report.html")));
        assertSucceeds(readOnly(build("--dry-run")));
        recover();

        // A list that outgrows memory is sorted in the state folder, and a shorter one fills it with its verdicts.
        for (int urls : List.of(200_000, 20_000)) {
            assertNamesTheDisk(
                    withRoom(100_000, "build", list(urls), "--out", temp.resolve("listed"), "--state", state));
        }
    }

    private void temporary() throws Exception {
        // Without the launcher, SQLite's native library is unpacked here.
        assertNamesTheDisk(withRoom(0, build()));
        assertNamesTheDisk(readOnly(build()));
        recover();
        assertSucceeds(readOnly(build()));

        Path list = list(200_000);
        for (Object[] command : List.of(build("--dry-run"), new Object[] {"diff", list, list})) {
            assertNamesTheDisk(withRoom(BLOCK, command));
            assertNamesTheDisk(readOnly(command));
        }

        // The report keeps its rows in memory up to 8 MB.
        Path large = temp.resolve("large");
        assertSucceeds(Run.of("build", list(300_000), "--out", temp.resolve("listed"), "--state", large));
        assertNamesTheDisk(withRoom(BLOCK, "report", "--state", large));
        assertThat(disk).isEmptyDirectory();
    }

    private Path list(int urls) throws IOException {
        List<String> lines =
                IntStream.range(0, urls).mapToObj(i -> site.url("/" + i)).toList();
        return Files.write(temp.resolve("list.txt"), lines);
    }

    private Object[] build(Object... more) {
        return Stream.concat(
                        Stream.of("build", site.url("/"), "--out", out, "--state", state, "--max-urls", 12),
                        Stream.of(more))
                .toArray();
    }

    private void recover() throws IOException {
        assertSucceeds(Run.of(build()));
        changing.assertRight(out);
        Aftermath.assertNoLitter(out, state);
    }

    private Run withRoom(int bytes, Object... command) throws IOException {
        Path ballast = Files.write(
                disk.resolve("ballast"), new byte[(int) Files.getFileStore(disk).getUsableSpace() - bytes]);
        try {
            return Run.of(command);
        } finally {
            Files.delete(ballast);
        }
    }

    private Run readOnly(Object... command) throws Exception {
        remount("ro");
        Run run = Run.of(command);
        remount("rw");
        return run;
    }

    private void remount(String mode) throws Exception {
        assertThat(new ProcessBuilder("mount", "--options-mode=ignore", "-o", "remount,bind," + mode, disk.toString())
                        .inheritIO()
                        .start()
                        .waitFor())
                .isZero();
    }

    private static void assertSucceeds(Run run) {
        assertThat(run.status()).as(run.err()).isZero();
    }

    private void assertNamesTheDisk(Run run) {
        assertThat(run.status()).as(run.err()).isEqualTo(3);
        assertThat(run.err()).contains(disk.toString()).doesNotContain("Exception", "has a fault", "SQLITE_", "\tat ");
    }
}
