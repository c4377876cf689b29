package dev.portolan.report.site;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Sorts numbered things without boxing them. */
public final class Order {
    private Order() {}

    /**
     * Returns the numbers with the highest score first, and equal ones in ascending order. Scores must not be negative, and
     * count to seven digits, so that rounding in their sums breaks no tie.
     */
    public static int[] byScore(IntStream numbers, IntToDoubleFunction score) {
        return numbers.mapToLong(number ->
                        ((long) (Integer.MAX_VALUE - Float.floatToIntBits((float) score.applyAsDouble(number))) << 32)
                                | number)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
    }
}
