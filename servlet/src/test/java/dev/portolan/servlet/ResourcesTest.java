package dev.portolan.servlet;

import static dev.portolan.servlet.Shop.BASE;
import static dev.portolan.servlet.Shop.pages;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.portolan.protocol.Needs;
import dev.portolan.protocol.entry.Entry;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResourcesTest extends ContainerContract {
    private static final InheritableThreadLocal<String> VISITOR = new InheritableThreadLocal<>();

    /** The files have no names, so only the operating system can count them. */
    private long openFiles() throws IOException {
        try (Stream<Path> descriptors = Files.list(Needs.file("/proc/self/fd"))) {
            return descriptors.filter(this::isInStore).count();
        }
    }

    private boolean isInStore(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).startsWith(shop.store().toRealPath());
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    @Test
    void onlyLargeFilesGoToDiskAndNoneIsLeft() throws Exception {
        shop.start();
        shop.get("/sitemap.xml");
        assertThat(openFiles()).isZero();

        for (int size = 10_000; size < 10_003; size++) {
            assertThat(shop.change(pages(size)).locs()).hasSize(size);
            Shop.await(() -> openFiles() == 1);
        }
        assertThat(shop.store()).isEmptyDirectory();
        shop.change(pages(6000));
        assertThat(shop.log).singleElement().asString().contains("would shrink");
        assertThat(openFiles()).isOne();

        shop.stop();
        assertThat(openFiles()).isZero();
    }

    @Test
    void aDownloadOutlivesItsVersion() throws Exception {
        String folder = BASE + "/" + "x".repeat(1900) + "/";
        shop.supplier = entries -> entries.addAll(IntStream.range(0, 5000).boxed(), i -> Entry.of(folder + i));
        shop.start("", shop.options(BASE).allowShrink());
        String whole = shop.settled().text();

        try (Socket slow = new Socket()) {
            slow.setReceiveBufferSize(64 * 1024);
            slow.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), shop.port()));
            slow.getOutputStream().write("GET /sitemap.xml HTTP/1.0\r\n\r\n".getBytes(US_ASCII));
            assertThat(slow.getInputStream().read()).isEqualTo('H');
            assertThat(shop.change(pages(3)).locs()).hasSize(3);

            assertThat(new String(slow.getInputStream().readAllBytes(), UTF_8).endsWith(whole))
                    .isTrue();
        }
        Shop.await(() -> openFiles() == 0);
    }

    @Test
    void stoppingEndsAGenerationAndClosesItsStream() throws Exception {
        CountDownLatch closed = new CountDownLatch(1);
        shop.supplier = entries ->
                entries.addAll(Stream.iterate(0, i -> i + 1).onClose(closed::countDown), i -> Entry.of(BASE + "/" + i));
        shop.start();
        shop.filter.refresh();
        Shop.await(() -> shop.calls.get() == 1);

        shop.stop();

        assertThat(closed.getCount()).isZero();
        assertThat(shop.log).isEmpty();
        assertThat(openFiles()).isZero();
    }

    @Test
    void theSupplierKnowsNothingOfTheVisitor() throws Exception {
        AtomicReference<Entries> kept = new AtomicReference<>();
        shop.supplier = entries -> {
            entries.add(Entry.of(BASE + "/" + VISITOR.get()));
            kept.set(entries);
        };
        Filter signIn = (request, response, chain) -> {
            VISITOR.set("admin");
            chain.doFilter(request, response);
        };
        shop.deploy("", (classes, context) -> {
            context.addFilter("sign-in", signIn).addMappingForUrlPatterns(null, true, "/*");
            shop.options(BASE).build().register(context);
        });

        assertThat(shop.get("/sitemap.xml").paths()).containsExactly("/null");
        assertThatIllegalStateException().isThrownBy(() -> kept.get().add(Entry.of(BASE + "/late")));
    }

    /** An application that brings its own copy of Portolan, as a WAR does. */
    public static final class War implements ServletContainerInitializer {
        @Override
        public void onStartup(Set<Class<?>> classes, ServletContext context) {
            SitemapFilter.of(
                            BASE,
                            entries ->
                                    entries.addAll(IntStream.range(0, 60_000).boxed(), i -> Entry.of(BASE + "/" + i)))
                    .register(context);
        }
    }

    @Test
    void anUndeployedApplicationsClassesCanBeUnloaded() throws Exception {
        WeakReference<ClassLoader> loader = deployAndUndeploy();

        Shop.await(() -> {
            System.gc();
            return loader.get() == null;
        });
    }

    private WeakReference<ClassLoader> deployAndUndeploy() throws Exception {
        URL[] jars = Stream.of(War.class, SitemapFilter.class, Entry.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        ClassLoader containerOnly = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.startsWith("dev.portolan.")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
        try (URLClassLoader loader = new URLClassLoader(jars, containerOnly)) {
            shop.deploy(
                    "",
                    loader.loadClass(War.class.getName())
                            .asSubclass(ServletContainerInitializer.class)
                            .getConstructor()
                            .newInstance());
            assertThat(shop.get(shop.settled().paths().get(0)).status()).isEqualTo(200);
            shop.stop();
            return new WeakReference<>(loader);
        }
    }
}
