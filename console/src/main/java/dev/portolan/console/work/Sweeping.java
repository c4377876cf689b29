package dev.portolan.console.work;

import dev.portolan.console.job.Job;
import dev.portolan.console.job.Workers;
import dev.portolan.console.store.DataFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Stops the jobs that must not go on, and deletes the files that nothing needs. */
record Sweeping(Services services) {
    /** A job's files are stored before its record is. */
    private static final Duration UPLOAD_TIME = Duration.ofMinutes(10);

    void sweep() throws IOException {
        DataFolder data = services.data();
        Workers workers = services.workers();
        services.jobs().expire();
        workers.stopStrays();
        for (Job job : workers.running()) {
            if (job.kind().takesRoom()) {
                services.quota().against(job.userId(), 0).ifPresent(why -> workers.fail(job, why));
            }
        }
        for (String name : DataFolder.namesIn(data.sites())) {
            if (name.matches("\\d{1,18}")
                    && services.sites().find(Long.parseLong(name)).isEmpty()
                    && !workers.isRunning(job -> job.siteId() == Long.parseLong(name))) {
                DataFolder.delete(data.sites().resolve(name));
            }
        }
        Instant longAgo = services.settings().clock().instant().minus(UPLOAD_TIME);
        for (String id : DataFolder.namesIn(data.jobs())) {
            Optional<Job> job = services.jobs().find(id);
            boolean over = job.isPresent()
                    ? job.get().siteId() != 0 && !job.get().isActive()
                    : Files.getLastModifiedTime(data.job(id)).toInstant().isBefore(longAgo);
            if (over && !workers.isRunning(running -> running.id().equals(id))) {
                DataFolder.delete(data.job(id));
            } else if (job.isPresent() && !job.get().isActive()) {
                DataFolder.delete(data.input(id));
            }
        }
    }
}
