package dev.portolan.benchmarks.loops;

import dev.portolan.benchmarks.inputs.Pages;
import dev.portolan.benchmarks.inputs.RealSite;
import dev.portolan.benchmarks.programs.PortolanWrites;
import dev.portolan.builder.page.PageReader;
import dev.portolan.protocol.Sitemaps;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.url.Url;
import dev.portolan.protocol.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** What is done once for each URL or page, warm. Every score is the time for one of them. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(InnerLoops.URLS)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class InnerLoops {
    static final int URLS = 50_000;
    private static final int PAGES = 100;
    private static final Url PAGE = Url.parse(Pages.BASE + "/one/two/page.html");

    @Param("1")
    public long seed;

    private final List<Entry> entries = new ArrayList<>();
    private final List<String> plain = new ArrayList<>();
    private final List<String> relative = new ArrayList<>();
    private final List<String> accented = new ArrayList<>();
    private final List<byte[]> html = new ArrayList<>();

    @Setup
    public void makeInputs() throws IOException {
        Pages pages = new Pages(seed);
        Pages foreign = new Pages(seed, "aábcčdeéěfghiíjklmnňoóprřsštuůvyz");
        for (int page = 0; page < URLS; page++) {
            entries.add(PortolanWrites.entry(pages, page));
            plain.add(pages.url(page));
            relative.add("../.." + pages.path(page) + "#top");
            accented.add(foreign.url(page));
        }
        List<Path> files = RealSite.files();
        Random random = new Random(seed);
        for (int page = 0; page < PAGES; page++) {
            html.add(Files.readAllBytes(files.get(random.nextInt(files.size()))));
        }
    }

    @Benchmark
    public void parsePlainUrl(Blackhole results) {
        plain.forEach(url -> results.consume(Url.parse(url)));
    }

    @Benchmark
    public void parseAccentedUrl(Blackhole results) {
        accented.forEach(url -> results.consume(Url.parse(url)));
    }

    @Benchmark
    public void resolveLink(Blackhole results) {
        relative.forEach(link -> results.consume(PAGE.resolve(link)));
    }

    @Benchmark
    public void sortAndWriteEntry(Blackhole results) throws IOException {
        Sitemaps.write((name, content) -> results.consume(content), WriteOptions.of(Pages.BASE), entries);
    }

    @Benchmark
    @OperationsPerInvocation(PAGES)
    public void readPage(Blackhole results) {
        html.forEach(page -> results.consume(PageReader.read(PAGE, page, "text/html")));
    }
}
