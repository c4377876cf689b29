package dev.portolan.builder.rules;

import dev.portolan.protocol.url.Url;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on an address that is not listed.
 *
 * @param reason the kind of cause
 * @param detail the cause in this case, as a clause that follows "it": "answered 404"
 * @param target the address that stands for this one: a redirect's target, a canonical, or the listed spelling
 */
public record Skip(
        SkipReason reason, String detail, @Nullable Url target) {
    /** The detail for a file that a folder lacks, which unlike a 404 does not prove that the page is gone. */
    public static final String NOT_IN_FOLDER = "is not in the folder";

    /** A page that was listed for its visits, which have stopped. That is no loss. */
    public static final Skip FADED = new Skip(SkipReason.FEW_VISITORS, "has had no visits for too long");

    public Skip(SkipReason reason, String detail) {
        this(reason, detail, null);
    }

    /** Returns the detail with its target, as a clause that follows "it". */
    public String describe() {
        return target == null ? detail : detail + " " + target;
    }
}
