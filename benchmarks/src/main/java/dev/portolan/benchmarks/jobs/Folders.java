package dev.portolan.benchmarks.jobs;

import dev.portolan.benchmarks.inputs.Pages;
import dev.portolan.benchmarks.inputs.RealSite;
import dev.portolan.benchmarks.race.Bench;
import dev.portolan.benchmarks.race.Bench.Peer;
import dev.portolan.benchmarks.race.Contender;
import dev.portolan.benchmarks.race.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Builds from a folder, and the jobs that are all start-up. */
public final class Folders {
    private static final int FEW_PAGES = 20;

    private Folders() {}

    public static void realSite(Bench bench) throws IOException, InterruptedException {
        Contender ours = bench.build(RealSite.pages(), RealSite.folder(), "--base-url", Pages.BASE);
        Contender peer = Contender.of("static-sitemap-cli", bench.peer("node_modules/.bin/sscli"))
                .with("-b", Pages.BASE, "-r", RealSite.folder(), "-f", "xml", "-o")
                .giving(RealSite.files().size(), Counts.urlsPrinted());
        bench.race("Folder again, nothing changed", ours.repeated(), new Peer(peer, 2));
    }

    public static void smallJobs(Bench bench) throws IOException, InterruptedException {
        Path few = bench.input("few-pages", folder -> {
            Files.createDirectory(folder);
            List<Path> files = new ArrayList<>(RealSite.files());
            Collections.shuffle(files, new Random(bench.seed()));
            for (int page = 0; page < FEW_PAGES; page++) {
                Files.copy(
                        files.get(page),
                        folder.resolve(page + "-" + files.get(page).getFileName()));
            }
        });
        bench.alone("`--help`", bench.portolan("--help").giving(1, Counts.lines("^Usage: portolan")), 0.3);
        bench.alone("A folder of 20 pages", bench.build(FEW_PAGES, few, "--base-url", Pages.BASE), 1);
    }
}
