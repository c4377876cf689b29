package dev.portolan.builder.source.visits;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What is known of people's visits to one page. It is a running sum, which visits may join in any order.
 */
final class VisitedPage {
    /** A visit counts half after this many days. */
    static final int HALF_LIFE_DAYS = 30;

    private static final int[] NOBODY = {};

    final String path;

    /** The most distinct visitors that it is known to have had. */
    int visitors;

    long lastDay;

    /** Its visits, faded to {@link #lastDay}. */
    double weight;

    private int[] hashes = NOBODY;

    VisitedPage(String path) {
        this.path = path;
    }

    static VisitedPage read(ResultSet row) throws SQLException {
        VisitedPage page = new VisitedPage(row.getString("path"));
        page.visitors = row.getInt("visitors");
        page.weight = row.getDouble("weight");
        page.lastDay = row.getLong("last_day");
        byte[] waiting = row.getBytes("waiting");
        if (waiting != null) {
            page.hashes = new int[waiting.length / Integer.BYTES];
            ByteBuffer.wrap(waiting).asIntBuffer().get(page.hashes);
        }
        return page;
    }

    void addVisits(double count, long day) {
        weight = day > lastDay ? faded(weight, day - lastDay) + count : weight + faded(count, lastDay - day);
        lastDay = Math.max(lastDay, day);
    }

    void addVisitor(int hash) {
        for (int known : hashes) {
            if (known == hash) {
                return;
            }
        }
        hashes = Arrays.copyOf(hashes, hashes.length + 1);
        hashes[hashes.length - 1] = hash;
        visitors = Math.max(visitors, hashes.length);
    }

    void add(VisitedPage other) {
        addVisits(other.weight, other.lastDay);
        Arrays.stream(other.hashes).forEach(this::addVisitor);
        visitors = Math.max(visitors, other.visitors);
    }

    double weightOn(long day) {
        return faded(weight, Math.max(0, day - lastDay));
    }

    /** Returns its visitors' hashes, or null once there are enough of them. */
    byte @Nullable [] waiting(int minVisitors) {
        if (visitors >= minVisitors || hashes.length == 0) {
            return null;
        }
        ByteBuffer bytes = ByteBuffer.allocate(hashes.length * Integer.BYTES);
        bytes.asIntBuffer().put(hashes);
        return bytes.array();
    }

    private static double faded(double visits, long days) {
        return days == 0 || visits == 0 ? visits : visits * Math.exp(-Math.log(2) * (double) days / HALF_LIFE_DAYS);
    }
}
