package dev.portolan.protocol.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.names.Namespaces;
import java.util.List;

/** The first and last lines of a urlset, which declare only the extensions that its entries use. */
final class Urlset {
    static final byte[] END = "</urlset>\n".getBytes(UTF_8);

    private static final List<String> DECLARATIONS = List.of(
            " xmlns:image=\"" + Namespaces.IMAGE + "\"",
            " xmlns:video=\"" + Namespaces.VIDEO + "\"",
            " xmlns:news=\"" + Namespaces.NEWS + "\"",
            " xmlns:xhtml=\"" + Namespaces.XHTML + "\"");
    private static final byte[][] STARTS = new byte[1 << DECLARATIONS.size()][];

    static {
        for (int used = 0; used < STARTS.length; used++) {
            StringBuilder start = new StringBuilder(Xml.PROLOG + "<urlset xmlns=\"" + Namespaces.SITEMAP + "\"");
            for (int bit = 0; bit < DECLARATIONS.size(); bit++) {
                start.append((used >> bit & 1) == 0 ? "" : DECLARATIONS.get(bit));
            }
            STARTS[used] = start.append(">\n").toString().getBytes(UTF_8);
        }
    }

    private Urlset() {}

    /** Returns one bit for each extension that the entry uses. */
    static int extensionsOf(Entry entry) {
        return (entry.images().isEmpty() ? 0 : 1)
                | (entry.videos().isEmpty() ? 0 : 2)
                | (entry.news() == null ? 0 : 4)
                | (entry.alternates().isEmpty() ? 0 : 8);
    }

    static byte[] start(int extensions) {
        return STARTS[extensions];
    }

    static int frameBytes(int extensions) {
        return STARTS[extensions].length + END.length;
    }
}
