package dev.portolan.report.verify;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.BuildFixture;
import dev.portolan.builder.TestSite.Reply;
import dev.portolan.builder.source.visits.Bot;
import dev.portolan.builder.source.visits.Standing;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BotVerifierTest extends BuildFixture {
    private final Map<String, String> names = Map.of(
            "66.249.66.1",
            "crawl-1.GoogleBot.com.",
            "203.0.113.1",
            "crawl-1.googlebot.com.",
            "203.0.113.2",
            "crawl.notgooglebot.com.",
            "203.0.113.3",
            "googlebot.com.evil.example.");

    private final Dns dns = new Dns() {
        @Override
        public List<String> namesOf(InetAddress address) throws IOException {
            if (address.getHostAddress().startsWith("198.51.100.")) {
                throw new IOException("timed out");
            }
            return Stream.ofNullable(names.get(address.getHostAddress())).toList();
        }

        @Override
        public List<InetAddress> addressesOf(String name, InetAddress like) {
            return List.of(
                    name.startsWith("crawl-1")
                            ? AddressRange.literal("66.249.66.1").orElseThrow()
                            : like);
        }
    };

    private BotVerifier verifier() {
        return new BotVerifier(
                bot -> new Owner(
                        Owner.of(bot).domains(),
                        Owner.of(bot).lists().stream()
                                .map(list -> Url.parse(site.url(list.path())))
                                .toList()),
                dns,
                fetch,
                warnings::add);
    }

    @ParameterizedTest
    @CsvSource({
        "GOOGLEBOT, 66.249.66.1, CONFIRMED",
        "GOOGLEBOT, 66.249.70.31, CONFIRMED",
        "GOOGLEBOT, 66.249.70.32, REFUTED",
        "GOOGLEBOT, 203.0.113.1, REFUTED",
        "GOOGLEBOT, 203.0.113.2, REFUTED",
        "GOOGLEBOT, 203.0.113.3, REFUTED",
        "GOOGLEBOT, 198.51.100.1, CLAIMED",
        "GOOGLEBOT, 10.0.0.7, CLAIMED",
        "GOOGLEBOT, crawl-1.googlebot.com, CLAIMED",
        "BINGBOT, 66.249.66.1, REFUTED",
        "GPTBOT, 2001:db8:0:1::5, CONFIRMED",
        "GPTBOT, 2001:db8:0:2::5, REFUTED",
        "GPTBOT, ::ffff:203.0.113.8, CONFIRMED",
        "CLAUDEBOT, 203.0.113.8, CLAIMED",
        "CCBOT, 203.0.113.8, CLAIMED",
        "BYTESPIDER, 203.0.113.8, CLAIMED"
    })
    void onlyAnAnswerConfirmsOrRefutes(Bot bot, String address, Standing expected) {
        site.on(
                        "/static/crawling/ipranges/common-crawlers.json",
                        Reply.text("{\"prefixes\":[{\"ipv4Prefix\":\"66.249.70.0/27\"}]}"))
                .on(
                        "/gptbot.json",
                        Reply.text(
                                "{\"creationTime\":\"2024-01-03T10:00:00.1\",\"prefixes\":[{\"ipv6Prefix\":\"2001:db8:0:1::/64\"},{\"ipv4Prefix\":\"203.0.113.8/32\"}]}"))
                .on("/ccbot.json", Reply.html("<h1>Moved</h1>"));
        try (BotVerifier verifier = verifier()) {
            assertThat(verifier.check(bot, address)).isEqualTo(expected);
        }
    }

    @Test
    void failuresAreToldOnce() {
        try (BotVerifier verifier = verifier()) {
            IntStream.range(0, 20).forEach(i -> verifier.check(Bot.GOOGLEBOT, "198.51.100." + i));
        }

        assertThat(site.takeHits()).hasSize(1);
        assertThat(warnings)
                .satisfiesExactly(
                        list -> assertThat(list).contains("answered 404"),
                        lookups -> assertThat(lookups).contains("DNS does not answer"));
    }

    @Test
    void nameServersTellNoNameFromNoAnswer() throws IOException {
        try (DatagramSocket server = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            new Thread(() -> serve(server)).start();
            Dns real = new NameServers("dns://127.0.0.1:" + server.getLocalPort());
            InetAddress known = InetAddress.getByAddress(new byte[] {66, 1, 2, 3});

            assertThat(real.namesOf(known)).containsExactly("a.test.");
            assertThat(real.addressesOf("a.test.", known)).containsExactly(known);
            assertThat(real.namesOf(InetAddress.getByAddress(new byte[] {66, 1, 2, 4})))
                    .isEmpty();
            assertThatThrownBy(() -> real.namesOf(InetAddress.getByAddress(new byte[] {66, 1, 2, 5})))
                    .isInstanceOf(IOException.class);
        }
    }

    /** Answers by the first character of the name asked for: with a record, with NXDOMAIN, or with SERVFAIL (RFC 1035). */
    private static void serve(DatagramSocket server) {
        try {
            while (true) {
                DatagramPacket query = new DatagramPacket(new byte[512], 512);
                server.receive(query);
                byte first = query.getData()[13];
                byte[] data = first == 'a' ? new byte[] {66, 1, 2, 3} : "\1a\4test\0".getBytes(US_ASCII);
                int code = first == '4' ? 3 : first == '5' ? 2 : 0;
                ByteBuffer reply = ByteBuffer.wrap(query.getData()).position(query.getLength());
                reply.putChar(2, (char) (0x8180 | code)).putChar(6, (char) (code == 0 ? 1 : 0));
                if (code == 0) {
                    reply.putChar((char) 0xC00C)
                            .putChar((char) (first == 'a' ? 1 : 12))
                            .putChar((char) 1)
                            .putInt(60)
                            .putChar((char) data.length)
                            .put(data);
                }
                server.send(new DatagramPacket(reply.array(), reply.position(), query.getSocketAddress()));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }
}
