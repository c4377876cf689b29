package dev.portolan.spark;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One write, as the driver runs it. The first shuffle brings each page's rows together, and the second sorts the pages.
 * One would not do, as other pages sort between {@code /team} and {@code /team/}. The input is read once.
 */
final class SitemapJob {
    /** The session's setting in which a write leaves its counts, as JSON, since {@code save} returns nothing. */
    private static final String RESULT = "portolan.lastWrite";

    private static final Logger LOG = LoggerFactory.getLogger(SitemapFormat.class);
    private static final int URLS_IN_A_TASK = 1_000_000;

    private final SparkSession session;
    private final Options options;
    private final Folder folder;
    private final int cores;
    private final Clock clock = Clock.fixed(Instant.now(), ZoneId.systemDefault());

    SitemapJob(SparkSession session, Options options, Folder folder) {
        this.session = session;
        this.options = options;
        this.folder = folder;
        this.cores = session.sparkContext().defaultParallelism();
    }

    void run(Columns columns, Dataset<Row> rows) throws IOException {
        session.conf().unset(RESULT);
        JavaRDD<byte[]> pages =
                merge(options, columns, columns.select(rows).javaRDD()).persist(StorageLevel.DISK_ONLY());
        try {
            Survey survey = pages.aggregate(new Survey(options.writing().maxUrls()), Survey::add, Survey::merge);
            Map<String, Object> result = new LinkedHashMap<>();
            result.put("listed", survey.listed());
            result.put("badRows", survey.problems());
            if (!survey.problems().isEmpty()) {
                LOG.warn("The sitemap in {} has bad rows:{}", folder, survey.describeProblems());
                options.badRowsPath().ifPresent(path -> result.put("badRowsPath", saveProblems(pages, path)));
            }
            if (survey.listed() == 0) {
                throw new IllegalStateException("No row can be listed, so nothing was published in " + folder + "."
                        + survey.describeProblems());
            }
            new ShrinkGuard(folder, options).check(survey.listed());
            try (Publisher publisher = new Publisher(folder, options, clock)) {
                List<StagedPart> parts = writeParts(options, pages, survey, publisher.staging());
                List<String> indexes =
                        publisher.publish(parts).stream().map(Url::toString).toList();
                if (indexes.size() > 1) {
                    LOG.warn(
                            "sitemap.xml cannot name all the parts. Put these lines in robots.txt:\nSitemap: {}",
                            String.join("\nSitemap: ", indexes));
                }
                result.put("parts", parts.size());
                result.put("sitemaps", indexes);
            }
            session.conf().set(RESULT, new ObjectMapper().writeValueAsString(result));
            LOG.info("Published the sitemap in {}: {}", folder, result);
        } finally {
            pages.unpersist(false);
        }
    }

    /** The options are a parameter, here and below, so that the tasks do not drag this job along. */
    private JavaRDD<byte[]> merge(Options options, Columns columns, JavaRDD<Row> rows) {
        int most = session.sessionState().conf().numShufflePartitions();
        int partitions = Math.max(cores, Math.min(most, rows.getNumPartitions()));
        JavaRDD<byte[]> claims =
                Shuffle.of(rows, partitions + 1, out -> new RowSender(options, columns, partitions, out));
        Clues clues = new Clues(claims.collectPartitions(new int[] {partitions})[0]);
        Clock now = clock;
        return claims.mapPartitions(chunks -> TaskContext.getPartitionId() == partitions
                ? Collections.emptyIterator()
                : Chunk.lazily(new PageMerger(options, clues, now, Shuffle.sort(chunks))::next));
    }

    private List<StagedPart> writeParts(Options options, JavaRDD<byte[]> pages, Survey survey, Staging staging) {
        String[] starts = survey.stretchStarts();
        int stretches = starts.length + 1;
        int tasks = (int) Math.min(stretches, Math.max(4L * cores, survey.listed() / URLS_IN_A_TASK));
        JavaRDD<byte[]> ranges = Shuffle.of(pages, tasks, out -> {
            ByteWriter buffer = new ByteWriter();
            return bytes -> {
                for (Chunk chunk = new Chunk(bytes); chunk.next(); ) {
                    if (!chunk.key().equals(Problem.KEY)) {
                        long stretch = PartTask.stretchOf(chunk.key(), starts);
                        out.send((int) (stretch * tasks / stretches), chunk.key(), chunk.valueIn(buffer));
                    }
                }
            };
        });
        PartTask task = new PartTask(options, staging, starts);
        // Spark gives the result of one attempt for each partition, so the files of all others are never published.
        return ranges.mapPartitions(chunks -> task.write(Shuffle.sort(chunks))).collect().stream()
                .map(StagedPart::of)
                .toList();
    }

    /** Each write gets a new folder, so that no mistake in the option can cost a file. */
    private String saveProblems(JavaRDD<byte[]> pages, String parent) {
        String time = DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT)
                .format(clock.instant().atOffset(ZoneOffset.UTC));
        String path = new Path(parent, time + "-" + UUID.randomUUID().toString().substring(0, 8)).toString();
        JavaRDD<Row> problems = pages.flatMap(bytes -> {
            List<Row> found = new ArrayList<>();
            for (Chunk chunk = new Chunk(bytes); chunk.next(); ) {
                if (chunk.key().equals(Problem.KEY)) {
                    Problem problem = Problem.readFrom(chunk.value());
                    found.add(RowFactory.create(problem.url(), problem.reason(), problem.detail(), problem.rows()));
                }
            }
            return found.iterator();
        });
        session.createDataFrame(problems, StructType.fromDDL("url STRING, reason STRING, detail STRING, rows BIGINT"))
                .write()
                .options(options.hadoopOptions())
                .json(path);
        return path;
    }
}
