package dev.portolan.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.names.FileNames;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Keeps our files for a while after the sitemap has stopped naming them, as a crawler may hold the old index. A hidden
 * file says since when. If that is lost, the wait starts again.
 */
final class RetiredFiles {
    private static final String LEDGER = ".sitemap-retired";
    private static final Pattern LINE = Pattern.compile("(?m)^([0-9]{1,12}) (\\S+)\n");

    private final Staging staging;
    private final Folder folder;
    private final Map<String, Long> since = new ConcurrentHashMap<>();

    RetiredFiles(Staging staging) throws IOException {
        this.staging = staging;
        this.folder = staging.folder();
        if (folder.has(LEDGER)) {
            LINE.matcher(new String(folder.read(LEDGER), UTF_8))
                    .results()
                    .forEach(line -> since.put(line.group(2), Long.valueOf(line.group(1))));
        }
    }

    /** Forgets files that are about to be named again, so that a job which then dies leaves them no old date. */
    void revive(Set<String> names) throws IOException {
        if (since.keySet().removeAll(names)) {
            save();
        }
    }

    /** Notes each of our parts that is not current, and deletes those that have waited long enough. */
    void retireAllBut(Set<String> current, Instant now, Duration wait) throws IOException {
        Map<String, Long> before = Map.copyOf(since);
        since.clear();
        List<String> stale = folder.names().stream()
                .filter(name -> FileNames.isPart(name) && !current.contains(name))
                .toList();
        staging.check();
        Requests.forEach(stale, name -> {
            long retired = before.getOrDefault(name, now.getEpochSecond());
            if (!folder.isOurs(name)) {
                return;
            }
            if (now.getEpochSecond() - retired >= wait.toSeconds()) {
                folder.delete(name);
            } else {
                since.put(name, retired);
            }
        });
        if (!since.equals(before)) {
            save();
        }
    }

    private void save() throws IOException {
        StringBuilder lines = new StringBuilder();
        new TreeMap<>(since).forEach((name, second) -> lines.append(second + " " + name + "\n"));
        if (since.isEmpty()) {
            folder.delete(LEDGER);
        } else {
            staging.replace(LEDGER, lines.toString().getBytes(UTF_8));
        }
    }
}
