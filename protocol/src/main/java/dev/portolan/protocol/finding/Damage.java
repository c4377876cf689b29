package dev.portolan.protocol.finding;

/** What a fault costs a tolerant reader, from the least to the most. */
public enum Damage {
    /** Nothing: what was meant is plain. */
    NONE,
    /** A value was dropped or changed; its page is still read. */
    VALUE,
    /** An entry was dropped, or read from broken markup. */
    ENTRY,
    /** A file, or the rest of one, was not read. */
    FILE
}
