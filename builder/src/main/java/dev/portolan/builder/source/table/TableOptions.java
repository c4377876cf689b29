package dev.portolan.builder.source.table;

import dev.portolan.protocol.fields.DateSpellings;

/**
 * How the user says that rows are to be read.
 *
 * @param columns where fields stand that no usual header names
 * @param dates how to read dates
 */
public record TableOptions(Columns columns, DateSpellings dates) {
    public static final TableOptions DEFAULTS = new TableOptions(Columns.USUAL, new DateSpellings(null, null));
}
