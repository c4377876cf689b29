package dev.portolan.protocol.sort;

import java.io.IOException;
import java.util.List;

/** Merges sorted cursors. Among equal keys, an earlier cursor's records come first. */
final class MergeCursor extends RecordCursor {
    private final List<RecordCursor> inputs;
    /** The indexes of the inputs that are not used up, as a binary heap. */
    private final int[] heap;

    private int size;
    private boolean started;

    MergeCursor(List<RecordCursor> inputs) throws IOException {
        this.inputs = inputs;
        heap = new int[inputs.size()];
        for (int i = 0; i < inputs.size(); i++) {
            if (inputs.get(i).next()) {
                heap[size++] = i;
            }
        }
        for (int i = size / 2 - 1; i >= 0; i--) {
            sink(i);
        }
    }

    @Override
    public boolean next() throws IOException {
        if (started && size > 0) {
            if (!inputs.get(heap[0]).next()) {
                heap[0] = heap[--size];
            }
            sink(0);
        }
        started = true;
        if (size > 0) {
            show(inputs.get(heap[0]));
        }
        return size > 0;
    }

    private void sink(int from) {
        int at = from;
        int input = heap[at];
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            int least = child + 1 < size && precedes(heap[child + 1], heap[child]) ? child + 1 : child;
            if (!precedes(heap[least], input)) {
                break;
            }
            heap[at] = heap[least];
            at = least;
        }
        heap[at] = input;
    }

    private boolean precedes(int a, int b) {
        int order = inputs.get(a).compareKeys(inputs.get(b));
        return order < 0 || (order == 0 && a < b);
    }
}
