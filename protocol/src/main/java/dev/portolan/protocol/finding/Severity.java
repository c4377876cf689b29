package dev.portolan.protocol.finding;

import java.util.Locale;

/** How much a finding matters to a search engine. */
public enum Severity {
    /** A search engine refuses the file, the entry or the value. */
    ERROR,
    /** It is likely a mistake, or some readers refuse it. */
    WARNING,
    /** It is worth knowing and needs no change. */
    NOTE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
