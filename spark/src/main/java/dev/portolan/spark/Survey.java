package dev.portolan.spark;

import dev.portolan.protocol.encode.PartCutter;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.url.Url;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the driver must know of the merged pages before any file is written: how many there are, what was wrong, and
 * where the stretches start.
 *
 * <p>A stretch is a range of URLs whose parts are filled one after the other. It starts at a URL that its hash picks,
 * so the files depend on the rows alone, never on a sample or on the number of tasks, and a new page changes no part
 * outside its own stretch.
 */
final class Survey implements Serializable {
    /** The mean length of a stretch. Its last part is half full, so parts are 97% full on average. */
    private static final int PARTS_IN_A_STRETCH = 16;

    private final int stretchUrls;
    private final List<String> starts = new ArrayList<>();
    private final Map<String, Long> problems = new TreeMap<>();
    private final Map<String, String> examples = new TreeMap<>();
    private long listed;

    Survey(int maxUrls) {
        stretchUrls = PARTS_IN_A_STRETCH * maxUrls;
    }

    Survey add(byte[] bytes) {
        for (Chunk chunk = new Chunk(bytes); chunk.next(); ) {
            if (chunk.key().equals(Problem.KEY)) {
                Problem problem = Problem.readFrom(chunk.value());
                problems.merge(problem.reason(), problem.rows(), Long::sum);
                examples.computeIfAbsent(
                        problem.reason(), first -> Finding.quote(problem.url()) + ": " + problem.detail());
            } else {
                listed++;
                if (PartCutter.hash(Url.ofNormalForm(chunk.key())) % stretchUrls == 0) {
                    starts.add(chunk.key());
                }
            }
        }
        return this;
    }

    Survey merge(Survey other) {
        listed += other.listed;
        starts.addAll(other.starts);
        other.problems.forEach((reason, rows) -> problems.merge(reason, rows, Long::sum));
        other.examples.forEach(examples::putIfAbsent);
        return this;
    }

    long listed() {
        return listed;
    }

    /** Returns the count for each reason. */
    Map<String, Long> problems() {
        return problems;
    }

    /** Returns a line for each reason, with its count and an example. */
    String describeProblems() {
        StringBuilder lines = new StringBuilder();
        problems.forEach((reason, rows) ->
                lines.append("\n  " + Finding.count(rows) + " " + reason + ", such as " + examples.get(reason)));
        return lines.toString();
    }

    /** Returns the first URL of each stretch but the first, sorted. A small site is one stretch. */
    String[] stretchStarts() {
        return starts.stream().filter(start -> listed > stretchUrls).sorted().toArray(String[]::new);
    }
}
