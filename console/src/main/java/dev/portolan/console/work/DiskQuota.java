package dev.portolan.console.work;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.account.Accounts;
import dev.portolan.console.account.User;
import dev.portolan.console.job.Jobs;
import dev.portolan.console.site.Sites;
import dev.portolan.console.store.DataFolder;
import dev.portolan.console.store.Store;
import dev.portolan.report.render.Values;
import java.io.File;
import java.util.Optional;
import java.util.stream.Stream;

/** How much of the disk each user's sites and jobs may take. All visitors count as one user; the administrator has no limit. */
public record DiskQuota(Store store, DataFolder data, Accounts accounts, Sites sites, Jobs jobs) {
    private static final long DEFAULT_MEGABYTES = 10_000;
    private static final long MEGABYTE = 1_000_000;
    private static final String SETTING = "quota";

    public long megabytes() {
        String set = store.setting(SETTING);
        return set.isEmpty() ? DEFAULT_MEGABYTES : Long.parseLong(set);
    }

    public void setMegabytes(String typed) {
        if (!typed.strip().matches("[1-9][0-9]{0,8}")) {
            throw Failure.badInput("Give the disk space as a whole number of megabytes above 0.");
        }
        store.set(SETTING, typed.strip());
    }

    /** Returns how many megabytes a user's files take, rounded up. */
    public long megabytesUsed(long userId) {
        return (bytesUsed(userId) + MEGABYTE - 1) / MEGABYTE;
    }

    private long bytesUsed(long userId) {
        return Stream.concat(
                        sites.of(userId).stream().map(site -> data.site(site.id())),
                        jobs.withFilesOf(userId).stream().map(data::job))
                .mapToLong(folder -> sizeOf(folder.toFile()))
                .sum();
    }

    /** Jobs run meanwhile, and a file that has gone counts for nothing. */
    private static long sizeOf(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Stream.of(children).mapToLong(DiskQuota::sizeOf).sum();
    }

    /** Says why a user may not store this many bytes more, if so. */
    Optional<String> against(long userId, long bytes) {
        boolean admin = accounts.find(userId).filter(User::admin).isPresent();
        return admin || bytesUsed(userId) + bytes <= megabytes() * MEGABYTE
                ? Optional.empty()
                : Optional.of("This needs more than your " + Values.count(megabytes())
                        + " MB of disk space. Remove a site or a list, or ask the administrator for more.");
    }

    /** Throws a {@link Failure} unless the user may store this many bytes more. */
    public void requireRoom(long userId, long bytes) {
        against(userId, bytes).ifPresent(why -> {
            throw Failure.refused(why);
        });
    }
}
