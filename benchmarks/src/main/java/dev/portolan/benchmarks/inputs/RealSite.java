package dev.portolan.benchmarks.inputs;

import dev.portolan.benchmarks.race.Bench;
import dev.portolan.benchmarks.race.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Debian's Java API documentation behind one nginx worker, plainly and over HTTP/2 with TLS and gzip. */
public final class RealSite implements AutoCloseable {
    /** The ports are free, as the benchmarks have a network of their own. */
    public static final String PLAIN = "http://127.0.0.1:8080/";

    public static final String SECURE = "https://127.0.0.1:8443/";

    private final Path home;

    public RealSite(Bench bench) throws IOException, InterruptedException {
        home = bench.emptyFolder("nginx");
        Files.writeString(home.resolve("nginx.conf"), """
                worker_processes 1;
                pid nginx.pid;
                events {}
                http {
                  include /etc/nginx/mime.types;
                  access_log off;
                  sendfile on;
                  keepalive_requests 100000;
                  client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
                  root FOLDER;
                  server { listen 127.0.0.1:8080; }
                  server { listen 127.0.0.1:8443 ssl http2; ssl_certificate cert.pem; ssl_certificate_key key.pem; gzip on; }
                }
                """.replace("FOLDER", folder().toString()));
        run(Contender.of("openssl", "openssl")
                .with(
                        "req",
                        "-x509",
                        "-newkey",
                        "rsa:2048",
                        "-nodes",
                        "-subj",
                        "/CN=127.0.0.1",
                        "-addext",
                        "subjectAltName=IP:127.0.0.1",
                        "-keyout",
                        "key.pem",
                        "-out",
                        "cert.pem"));
        run(Contender.of("keytool", Path.of(System.getProperty("java.home"), "bin", "keytool"))
                .with(
                        "-importcert",
                        "-noprompt",
                        "-file",
                        "cert.pem",
                        "-keystore",
                        "trust.p12",
                        "-storepass",
                        "loopback"));
        run(nginx());
    }

    public static Path folder() throws IOException {
        return Path.of("/usr/share/doc/openjdk-17-doc/api").toRealPath();
    }

    /** Returns the site's HTML files, in order. */
    public static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(folder())) {
            return files.filter(file -> file.toString().endsWith(".html"))
                    .sorted()
                    .toList();
        }
    }

    /** Returns the number of pages: one for each file but {@code overview-summary.html}, which redirects. */
    public static int pages() throws IOException {
        return files().size() - 1;
    }

    /** Counts the site's pages among the addresses that a contender printed, which include broken links. */
    public static long pagesPrinted(Path home) throws IOException {
        Path folder = folder();
        return Pattern.compile(Pattern.quote(PLAIN) + "(\\S+\\.html)")
                .matcher(Files.readString(home.resolve(Contender.OUTPUT)))
                .results()
                .map(address -> folder.resolve(address.group(1)))
                .distinct()
                .filter(Files::exists)
                .count();
    }

    /** Returns the options under which a JVM trusts {@link #SECURE}. */
    public String trust() {
        return "-Djavax.net.ssl.trustStore=../nginx/trust.p12 -Djavax.net.ssl.trustStorePassword=loopback";
    }

    private Contender nginx() {
        return Contender.of("nginx", "nginx").with("-p", home, "-c", "nginx.conf", "-e", "error.log");
    }

    private void run(Contender step) throws IOException {
        if (step.start(home).onExit().join().exitValue() != 0) {
            throw new IOException(step.name() + " failed; see " + home.resolve(Contender.OUTPUT));
        }
    }

    @Override
    public void close() throws IOException {
        run(nginx().with("-s", "stop"));
    }
}
