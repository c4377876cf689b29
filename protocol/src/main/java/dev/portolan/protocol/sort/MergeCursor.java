package dev.portolan.protocol.sort;

import java.io.IOException;
import java.util.List;

/** Merges sorted cursors. Among equal keys, an earlier cursor's records come first. */
final class MergeCursor extends RecordCursor {
    private final RecordCursor[] inputs;
    private final boolean[] usedUp;
    /** A tournament: the inputs stand in the second half, and each place before holds the winner of two. */
    private final int[] winners;

    private boolean started;

    MergeCursor(List<RecordCursor> cursors) throws IOException {
        inputs = cursors.toArray(RecordCursor[]::new);
        usedUp = new boolean[inputs.length];
        winners = new int[2 * inputs.length];
        for (int input = 0; input < inputs.length; input++) {
            usedUp[input] = !inputs[input].next();
            winners[inputs.length + input] = input;
        }
        for (int place = inputs.length - 1; place > 0; place--) {
            play(place);
        }
    }

    @Override
    public boolean next() throws IOException {
        int last = winners[1];
        if (started && !usedUp[last]) {
            usedUp[last] = !inputs[last].next();
            for (int place = (inputs.length + last) / 2; place > 0; place /= 2) {
                play(place);
            }
        }
        started = true;
        show(inputs[winners[1]]);
        return !usedUp[winners[1]];
    }

    private void play(int place) {
        int a = winners[2 * place];
        int b = winners[2 * place + 1];
        int order = usedUp[a] ? 1 : usedUp[b] ? -1 : inputs[a].compareKeys(inputs[b]);
        winners[place] = order == 0 ? Math.min(a, b) : order < 0 ? a : b;
    }
}
