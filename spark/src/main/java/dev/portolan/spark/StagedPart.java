package dev.portolan.spark;

import dev.portolan.protocol.encode.IndexWriter;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;

/**
 * All that the driver hears of a part.
 *
 * @param child its line in the index
 * @param file where it is now, within the folder; that is its own name if it is published already
 * @param urls how many it lists
 */
record StagedPart(IndexWriter.Child child, String file, long urls) {
    static StagedPart of(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        return new StagedPart(
                new IndexWriter.Child(in.getString(), in.getNullable(ByteReader::getDate)),
                in.getString(),
                in.getNumber());
    }

    /** Kryo, which many clusters use for the results of tasks, cannot write a record. */
    byte[] toBytes() {
        return new ByteWriter()
                .putString(child.name())
                .putNullable(child.newest(), ByteWriter::putDate)
                .putString(file)
                .putNumber(urls)
                .toArray();
    }
}
