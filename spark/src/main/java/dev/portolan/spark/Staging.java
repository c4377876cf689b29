package dev.portolan.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.UUID;

/**
 * The hidden folder in which one job's files wait until all are whole.
 *
 * @param folder the sitemap's folder, which holds it
 * @param name its name there
 */
record Staging(Folder folder, String name) implements Serializable {
    private static final String PREFIX = ".portolan-spark-";

    /** Makes one, and removes those of other jobs. Hadoop has no lock, so a job that still runs is stopped by that. */
    static Staging open(Folder folder) throws IOException {
        Staging staging = new Staging(folder, PREFIX + UUID.randomUUID());
        folder.makeFolder(staging.name);
        for (String other : folder.names()) {
            if (other.startsWith(PREFIX) && !other.equals(staging.name)) {
                folder.delete(other);
            }
        }
        return staging;
    }

    /** Writes a file under a new name, and returns its path within the sitemap's folder. */
    String write(byte[] content) throws IOException {
        // Writing would make the folder again, and a task can outlive its job.
        check();
        String file = name + "/" + UUID.randomUUID();
        folder.write(file, content);
        return file;
    }

    /** Gives a file of the sitemap's folder this content, in one step. */
    void replace(String file, byte[] content) throws IOException {
        folder.move(write(content), file);
    }

    void check() throws IOException {
        if (!folder.has(name)) {
            throw new IOException(folder + "/" + name + " is not there. Either another job has started on this sitemap,"
                    + " or the driver and the executors do not share this file system.");
        }
    }
}
