package dev.portolan.protocol.check;

import dev.portolan.protocol.url.Url;
import java.util.List;

/** What the check of one file passes on to the rules that span files. */
sealed interface FileFacts {
    /** A file begins; the pages that follow are its own. */
    record Begin(String file) implements FileFacts {}

    /**
     * A listed page.
     *
     * @param alternates its other versions
     */
    record Page(Url loc, int line, int column, boolean news, List<Url> alternates) implements FileFacts {}

    /**
     * A file ends.
     *
     * @param urls how many page entries it has, usable or not
     */
    record End(long urls, Lastmods lastmods) implements FileFacts {}
}
