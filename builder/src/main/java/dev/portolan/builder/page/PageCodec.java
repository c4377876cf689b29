package dev.portolan.builder.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.portolan.protocol.entry.Alternate;
import dev.portolan.protocol.entry.Entry;
import dev.portolan.protocol.sort.ByteReader;
import dev.portolan.protocol.sort.ByteWriter;
import dev.portolan.protocol.sort.EntryCodec;
import dev.portolan.protocol.url.Url;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The stored form of what is known of a page. */
public final class PageCodec {
    private static final List<Trait> TRAITS = List.of(Trait.values());

    private PageCodec() {}

    public static byte[] encode(Url page, PageFacts facts) {
        ByteWriter out = new ByteWriter(2048).putString(facts.title()).putString(facts.language());
        write(out, facts.signals());
        out.putString(facts.badCanonical())
                .putNullable(facts.refresh(), ByteWriter::putUrl)
                .putNumber(facts.links().size());
        // Links mostly start as the one before them does, so each stores only how much it shares and the rest.
        byte[] previous = page.toString().getBytes(ISO_8859_1);
        for (Link link : facts.links()) {
            byte[] url = link.url().toString().getBytes(ISO_8859_1);
            int differs = Arrays.mismatch(previous, url);
            int shared = differs < 0 ? url.length : differs;
            out.putByte((link.followed() ? 1 : 0) | (link.inMain() ? 2 : 0) | (link.inNavigation() ? 4 : 0))
                    .putNumber(shared)
                    .putNumber(url.length - shared)
                    .putRaw(url, shared, url.length - shared);
            previous = url;
        }
        out.putList(facts.badLinks(), ByteWriter::putString);
        EntryCodec.write(
                out,
                new Entry(page, facts.modified(), null, null, facts.images(), facts.videos(), facts.news(), List.of()));
        facts.fingerprint().writeTo(out);
        return out.putInt(facts.shape())
                .putList(List.copyOf(facts.traits()), ByteWriter::putEnum)
                .toArray();
    }

    public static PageFacts decodeFacts(Url page, byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        String title = in.getString();
        String language = in.getString();
        Signals signals = readSignals(in);
        String badCanonical = in.getString();
        Url refresh = in.getNullable(ByteReader::getUrl);
        byte[] url = Arrays.copyOf(page.toString().getBytes(ISO_8859_1), Url.MAX_LENGTH);
        List<Link> links = in.getList(from -> {
            int flags = from.getByte();
            int shared = from.getCount();
            int rest = from.getCount();
            System.arraycopy(bytes, from.position(), url, shared, rest);
            from.skip(rest);
            return new Link(
                    Url.ofNormalForm(new String(url, 0, shared + rest, ISO_8859_1)),
                    (flags & 1) != 0,
                    (flags & 2) != 0,
                    (flags & 4) != 0);
        });
        List<String> badLinks = in.getList(ByteReader::getString);
        Entry entry = EntryCodec.read(in, page);
        Fingerprint fingerprint = Fingerprint.readFrom(in);
        int shape = in.getInt();
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        traits.addAll(in.getList(from -> from.getEnum(TRAITS)));
        return new PageFacts(
                title,
                language,
                signals,
                badCanonical,
                refresh,
                links,
                badLinks,
                entry.lastmod(),
                entry.images(),
                entry.videos(),
                entry.news(),
                fingerprint,
                shape,
                traits);
    }

    public static byte[] encode(PageDetails details) {
        ByteWriter out = new ByteWriter(16 * 1024)
                .putString(details.description())
                .putList(details.headings(), ByteWriter::putString)
                .putList(
                        details.anchors(),
                        (to, anchor) -> to.putNumber(anchor.link())
                                .putString(anchor.fragment())
                                .putString(anchor.text())
                                .putEnum(anchor.region()))
                .putList(
                        details.resources(),
                        (to, file) ->
                                to.putString(file.tag()).putUrl(file.url()).putBoolean(file.lacksAlt()));
        write(out, details.ids()).putNumber(details.words()).putString(details.text());
        return write(out, details.blocks()).toArray();
    }

    public static PageDetails decodeDetails(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        return new PageDetails(
                in.getString(),
                in.getList(ByteReader::getString),
                in.getList(from -> new PageDetails.Anchor(
                        from.getCount(), from.getString(), from.getString(), from.getEnum(Region.ALL))),
                in.getList(from -> new PageDetails.Resource(from.getString(), from.getUrl(), from.getBoolean())),
                readInts(in),
                in.getCount(),
                in.getString(),
                readInts(in));
    }

    public static void write(ByteWriter out, Signals signals) {
        Directives directives = signals.directives();
        out.putBoolean(directives.noindex())
                .putBoolean(directives.nofollow())
                .putBoolean(directives.noImageIndex())
                .putNullable(directives.unavailableAfter(), ByteWriter::putDate)
                .putList(signals.canonicals(), ByteWriter::putUrl)
                .putList(
                        signals.alternates(),
                        (to, link) -> to.putString(link.hreflang()).putUrl(link.href()));
    }

    public static Signals readSignals(ByteReader in) {
        return new Signals(
                new Directives(in.getBoolean(), in.getBoolean(), in.getBoolean(), in.getNullable(ByteReader::getDate)),
                in.getList(ByteReader::getUrl),
                in.getList(from -> new Alternate(from.getString(), from.getUrl())));
    }

    private static ByteWriter write(ByteWriter out, int[] numbers) {
        out.putNumber(numbers.length);
        for (int number : numbers) {
            out.putInt(number);
        }
        return out;
    }

    private static int[] readInts(ByteReader in) {
        int[] numbers = new int[in.getCount()];
        Arrays.setAll(numbers, i -> in.getInt());
        return numbers;
    }
}
