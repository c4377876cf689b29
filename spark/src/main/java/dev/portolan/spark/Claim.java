package dev.portolan.spark;

import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.entry.W3cDate;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.EntryCodec;
import dev.portolan.protocol.url.Url;
import org.jspecify.annotations.Nullable;

/**
 * What one row says of a page, on its way to the other rows of that page.
 *
 * @param entry with the day first, if its date is ambiguous
 * @param monthFirst the other reading of an ambiguous date
 */
record Claim(Entry entry, @Nullable W3cDate monthFirst) {
    /** Returns what all spellings of the address share. A space sets {@code /a.html} apart from {@code /a.html/}. */
    String key() {
        String url = entry.loc().toString();
        String stem = url.substring(0, Spellings.stemLength(url));
        return url.equals(stem + Spellings.HTML) ? url + " " : stem;
    }

    ByteWriter writeTo(ByteWriter out, String key) {
        out.putString(entry.loc().toString().substring(key.stripTrailing().length()))
                .putNullable(monthFirst, ByteWriter::putDate);
        return EntryCodec.write(out, entry);
    }

    static Claim readFrom(ByteReader in, String key) {
        Url url = Url.ofNormalForm(key.stripTrailing().concat(in.getString()));
        W3cDate monthFirst = in.getNullable(ByteReader::getDate);
        return new Claim(EntryCodec.read(in, url), monthFirst);
    }
}
