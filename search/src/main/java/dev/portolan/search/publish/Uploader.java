package dev.portolan.search.publish;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.Database;
import dev.portolan.builder.state.SiteState;
import dev.portolan.protocol.names.FileNames;
import dev.portolan.search.engine.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Uploads the files that the server does not have as they are, by the state's record of what was copied. */
final class Uploader {
    private final UploadCommand command;
    private final SiteState state;
    private final Listener listener;

    Uploader(UploadCommand command, SiteState state, Listener listener) {
        this.command = command;
        this.state = state;
        this.listener = listener;
    }

    /**
     * Uploads the other files, then the build's own in their order. It stops at the first failure, so that the entry
     * file never names a part that the server lacks.
     *
     * @param others the names of further files in the build's folder
     * @param secrets what no message may hold
     */
    void upload(Build build, Collection<String> others, Collection<String> secrets) throws IOException {
        Map<String, String> due = new LinkedHashMap<>();
        for (String name : others) {
            due.put(name, FileNames.digest(Files.readAllBytes(build.out().resolve(name))));
        }
        build.files().forEach(file -> due.put(file.name(), file.bytes() + "-" + file.checksum()));
        Database database = state.database();
        String digest = command.digest();
        List<String> obsolete = new ArrayList<>();
        for (List<String> copied : database.list(
                "SELECT name, command, checksum FROM uploads ORDER BY name",
                row -> List.of(row.getString(1), row.getString(2), row.getString(3)))) {
            String name = copied.get(0);
            boolean sameServer = copied.get(1).equals(digest);
            if (sameServer && !due.containsKey(name) && FileNames.isPartOrCompanion(name)) {
                obsolete.add(name);
            } else if (!sameServer || !due.remove(name, copied.get(2))) {
                // A copy that fails may leave half a file, so the record of the old one goes first.
                forget(name);
            }
        }
        database.commit();
        int done = 0;
        for (Map.Entry<String, String> file : due.entrySet()) {
            listener.progress("Uploading", done, due.size());
            Optional<String> trouble = command.copy(
                    build.out().resolve(file.getKey()), state.scratch(), UploadCommand.TIME_LIMIT, secrets);
            if (trouble.isPresent()) {
                throw Failure.unavailable("the sitemap was written to " + build.out() + ", but uploading "
                        + Secrets.hide(file.getKey(), secrets) + " failed: " + trouble.get() + "\nUploaded " + done
                        + " of " + due.size() + " files; the next build with --upload sends the rest.");
            }
            database.update("INSERT INTO uploads VALUES (?, ?, ?)", file.getKey(), digest, file.getValue());
            database.commit();
            done++;
        }
        listener.note(
                done == 0
                        ? "Nothing to upload: no file has changed."
                        : "Uploaded " + done + (done == 1 ? " file." : " files."));
        if (!obsolete.isEmpty()) {
            listener.note(
                    "No longer part of the sitemap, and safe to delete on the server: " + String.join(" ", obsolete));
            obsolete.forEach(this::forget);
            database.commit();
        }
    }

    private void forget(String name) {
        state.database().update("DELETE FROM uploads WHERE name = ?", name);
    }
}
