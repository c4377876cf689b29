package dev.portolan.spark;

import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.RecordCursor;
import dev.portolan.protocol.sort.RecordSorter;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Sends records to the partitions that their sender chooses, in {@link Chunk}s, and sorts them there. */
final class Shuffle {
    /** Makes, once in each task, what turns the task's items into records. */
    interface Sender<T> extends Serializable {
        Consumer<T> start(Shuffle out);
    }

    /** A task hands on all its chunks, full or not, once they hold this much. */
    private static final int HELD_BYTES = 8 << 20;

    private final Map<Integer, ByteWriter> filling = new HashMap<>();
    private final Deque<Tuple2<Integer, byte[]>> ready = new ArrayDeque<>();
    private int held;

    private Shuffle() {}

    static <T> JavaRDD<byte[]> of(JavaRDD<T> items, int partitions, Sender<T> sender) {
        JavaRDD<Tuple2<Integer, byte[]>> addressed = items.mapPartitions(task -> {
            Shuffle out = new Shuffle();
            Consumer<T> send = sender.start(out);
            return Chunk.lazily(() -> out.next(task, send));
        });
        // By default the serialiser holds on to 100 chunks for each partition. Kryo would need flags for the JVM.
        JavaSerializer forgetful =
                new JavaSerializer(new SparkConf(false).set("spark.serializer.objectStreamReset", "1"));
        ClassTag<Integer> keys = ClassTag$.MODULE$.apply(Integer.class);
        ClassTag<byte[]> chunks = ClassTag$.MODULE$.apply(byte[].class);
        return new ShuffledRDD<Integer, byte[], byte[]>(
                        addressed.rdd(), new HashPartitioner(partitions), keys, chunks, chunks)
                .setSerializer(forgetful)
                .toJavaRDD()
                .map(Tuple2::_2);
    }

    void send(int partition, String key, ByteWriter value) {
        ByteWriter chunk = filling.computeIfAbsent(partition, first -> new ByteWriter());
        held -= chunk.size();
        Chunk.add(chunk, key, value);
        if (chunk.size() >= Chunk.BYTES) {
            ready.add(new Tuple2<>(partition, chunk.toArray()));
            filling.remove(partition);
        } else {
            held += chunk.size();
        }
    }

    private <T> @Nullable Tuple2<Integer, byte[]> next(Iterator<T> items, Consumer<T> send) {
        while (ready.isEmpty() && held < HELD_BYTES && items.hasNext()) {
            send.accept(items.next());
        }
        if (ready.isEmpty()) {
            filling.forEach((partition, chunk) -> ready.add(new Tuple2<>(partition, chunk.toArray())));
            filling.clear();
            held = 0;
        }
        return ready.poll();
    }

    /** Sorts what reached this task by key, on the executor's scratch disk if need be. The walk ends with the task. */
    static RecordCursor sort(Iterator<byte[]> chunks) throws IOException {
        RecordSorter sorter =
                new RecordSorter(Path.of(Utils.getLocalDir(SparkEnv.get().conf())));
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) ended -> {
            try {
                sorter.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        ByteWriter buffer = new ByteWriter();
        while (chunks.hasNext()) {
            for (Chunk chunk = new Chunk(chunks.next()); chunk.next(); ) {
                sorter.add(chunk.key(), chunk.valueIn(buffer));
            }
        }
        return sorter.sorted();
    }
}
