package dev.portolan.report.model;

/** What a value is, which decides how it is shown. A null value is always one that is not known. */
public enum Format {
    /** Anything, as its text. */
    TEXT,
    /** A {@code Url}, which becomes a link, or text that is no usable address, which does not. */
    ADDRESS,
    /** A stable code, such as a skip reason. */
    CODE,
    /** An {@code Instant} or a {@code LocalDate}. */
    TIME,
    COUNT,
    /** The count by which a table is ordered, shown with a bar against the first row's. */
    AMOUNT,
    /** A difference between counts, shown with its sign. */
    CHANGE,
    /** An HTTP status; 0 means no answer. */
    STATUS,
    /** A number shown with one decimal. */
    DECIMAL,
    /** A fraction, shown as a percentage. */
    PERCENT,
    /** A fraction of a whole, shown as a percentage with a bar. */
    SHARE;

    public boolean isNumber() {
        return this != TEXT && this != ADDRESS && this != CODE && this != TIME;
    }
}
