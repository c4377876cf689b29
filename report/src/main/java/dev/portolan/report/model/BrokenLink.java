package dev.portolan.report.model;

import dev.portolan.protocol.url.Url;

/**
 * An address that pages link to or load, and that does not work.
 *
 * @param address a {@code Url}, or its text with the fragment that is missing
 * @param status the last HTTP status on the way, or 0 if no answer came
 * @param problem what is wrong, as a clause that follows "it"
 * @param linkedFrom the pages that have the link, the most important first
 */
public record BrokenLink(Object address, int status, String problem, Rows<Origin> linkedFrom) {
    /** A page, and the text of its link or the kind of file that it loads. */
    public record Origin(Url page, String text) {}
}
