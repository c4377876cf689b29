package dev.portolan.protocol.read.scan;

import dev.portolan.protocol.finding.Code;
import dev.portolan.protocol.finding.Damage;
import dev.portolan.protocol.finding.Finding;
import dev.portolan.protocol.finding.Place;
import java.util.function.Consumer;

/**
 * Where the faults of one file go.
 *
 * @param file its name
 * @param sink takes each finding
 */
public record Faults(String file, Consumer<Finding> sink) {
    public Place place(Node node) {
        return new Place(file, node.line(), node.column());
    }

    /** Reports a fault that costs a reader nothing. */
    public void add(Code code, Node node, String message) {
        add(code, node, Damage.NONE, message);
    }

    public void add(Code code, Node node, Damage damage, String message) {
        add(code, node.line(), node.column(), damage, message);
    }

    public void add(Code code, int line, int column, Damage damage, String message) {
        sink.accept(new Finding(code, new Place(file, line, column), message, damage));
    }
}
