package dev.portolan.search.google;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.protocol.publish.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;

/** Counts a day's inspections in a file of the state folder, which needs no lock and so works while a build runs. */
final class InspectionQuota {
    /** Google's limit for one property. */
    static final int PER_DAY = 2000;

    private final Path file;
    private final LocalDate today;

    InspectionQuota(Path stateFolder, LocalDate today) {
        this.file = stateFolder.resolve("inspections.json");
        this.today = today;
    }

    void requireSome() throws IOException {
        if (used() >= PER_DAY) {
            throw Failure.unavailable(
                    "the " + PER_DAY
                            + " inspections that Google allows a day are used up. The count starts again at midnight, Pacific time.");
        }
    }

    /** Counts an inspection, and returns how many are left. */
    int takeOne() throws IOException {
        int used = used() + 1;
        SafeFiles.replace(
                file, JsonValues.toText(Map.of(today.toString(), used)).getBytes(UTF_8));
        return PER_DAY - used;
    }

    private int used() throws IOException {
        return Files.exists(file)
                ? (int) Json.parse(Files.readString(file, ISO_8859_1))
                        .get(today.toString())
                        .count()
                : 0;
    }
}
