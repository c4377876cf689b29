package dev.portolan.servlet;

import static java.util.Objects.requireNonNull;

import dev.portolan.protocol.write.WriteOptions;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.FilterRegistration;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Serves {@code sitemap.xml} and its parts from a web application. The sitemap is generated when first asked for, once
 * however many ask, and then cached. The last good version is served while the next is made, and if that fails.
 *
 * <pre>{@code
 * SitemapFilter.of("https://example.com", entries -> entries.addAll(addresses, Entry::of)).register(servletContext);
 * }</pre>
 *
 * <p>In Spring Boot, make it a bean and do not call {@link #register}. It is a filter because the parts must stand beside
 * {@code sitemap.xml}, where no servlet mapping can match them without taking the application's own routes. Every other
 * request passes through untouched. All methods may be called from any thread.
 */
public final class SitemapFilter implements Filter {
    private final Settings settings;
    private final @Nullable String robotsRules;
    private volatile @Nullable Routes routes;
    private boolean refreshAtStart;

    private SitemapFilter(Settings settings, @Nullable String robotsRules) {
        this.settings = settings;
        this.robotsRules = robotsRules;
    }

    /**
     * Returns a filter with the defaults of {@link Builder}.
     *
     * @param baseUrl the application's public address, with any context path. It is never taken from a request, and only
     *     pages at or below it are listed
     * @param supplier lists the pages
     * @return the filter
     * @throws IllegalArgumentException if {@code baseUrl} is no absolute http or https address
     */
    public static SitemapFilter of(String baseUrl, EntrySupplier supplier) {
        return builder(baseUrl, supplier).build();
    }

    /**
     * Starts a filter with options.
     *
     * @param baseUrl as for {@link #of}
     * @param supplier lists the pages
     * @return the options, at their defaults
     */
    public static Builder builder(String baseUrl, EntrySupplier supplier) {
        return new Builder(WriteOptions.of(baseUrl), requireNonNull(supplier, "supplier"));
    }

    /**
     * Adds this filter to an application that is starting, after the filters that the application declares.
     *
     * @param context as given to a {@code ServletContextListener} or {@code ServletContainerInitializer}
     * @return this filter
     * @throws IllegalStateException if the application has started, or has a filter for this sitemap already
     */
    public SitemapFilter register(ServletContext context) {
        String name = "portolan " + settings.writing().sitemapUrl();
        FilterRegistration.Dynamic registration = context.addFilter(name, this);
        if (registration == null) {
            throw new IllegalStateException(settings.writing().sitemapUrl() + " is registered already");
        }
        // Otherwise the application's own routes behind this filter could not be asynchronous.
        registration.setAsyncSupported(true);
        registration.addMappingForUrlPatterns(null, true, "*.xml", Routes.ROBOTS);
        return this;
    }

    /**
     * Says that the pages have changed, so that the next request generates the sitemap again. This costs nothing, so call
     * it after every commit. A generation that is under way does not count as that next one.
     */
    public void invalidate() {
        ifStarted(SitemapCache::invalidate);
    }

    /**
     * Like {@link #invalidate}, and lets the next sitemap be much smaller than the last. Call it after removing many
     * pages on purpose.
     */
    public void invalidateAllowingShrink() {
        ifStarted(SitemapCache::invalidateAllowingShrink);
    }

    /**
     * Like {@link #invalidate}, and starts generating without waiting for a request, unless a generation is under way or
     * the supplier is resting after one. It returns at once. Called before the container has started the filter, it
     * takes effect then.
     */
    public synchronized void refresh() {
        refreshAtStart = routes == null;
        ifStarted(SitemapCache::refresh);
    }

    private void ifStarted(Consumer<SitemapCache> action) {
        Routes started = routes;
        if (started != null) {
            action.accept(started.cache());
        }
    }

    @Override
    public synchronized void init(FilterConfig config) throws ServletException {
        if (routes != null) {
            throw new ServletException(settings.writing().sitemapUrl()
                    + " is registered twice; in Spring Boot, make the filter a bean and do not call register()");
        }
        String contextPath = config.getServletContext().getContextPath() + "/";
        if (!settings.writing().location().path().startsWith(contextPath)) {
            Settings.LOG.log(
                    System.Logger.Level.WARNING,
                    "the base URL " + settings.writing().location() + " lacks the context path " + contextPath
                            + ". Add it, unless a proxy maps the one to the other");
        }
        try {
            routes = new Routes(settings, robotsRules);
        } catch (IOException e) {
            throw new ServletException(e);
        }
        if (refreshAtStart) {
            refresh();
        }
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Routes started = routes;
        boolean answered = started != null
                && request instanceof HttpServletRequest httpRequest
                && response instanceof HttpServletResponse httpResponse
                && started.answer(httpRequest, httpResponse);
        if (!answered) {
            chain.doFilter(request, response);
        }
    }

    /** Stops any generation, waiting up to five seconds for it, and frees the memory and the disk. */
    @Override
    public void destroy() {
        Routes started;
        synchronized (this) {
            started = routes;
            routes = null;
        }
        if (started != null) {
            started.close();
        }
    }

    /** The options of a {@link SitemapFilter}. */
    public static final class Builder {
        private final EntrySupplier supplier;
        private WriteOptions writing;
        private Duration cacheFor = Duration.ofHours(1);
        private Duration timeout = Duration.ofMinutes(10);
        private boolean allowShrink;
        private Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        private @Nullable String robotsRules;
        private InstantSource clock = InstantSource.system();

        private Builder(WriteOptions writing, EntrySupplier supplier) {
            this.writing = writing;
            this.supplier = supplier;
        }

        /**
         * Sets how long a sitemap is served before a request generates it again; one hour by default.
         *
         * @param time more than zero; {@code ChronoUnit.FOREVER.getDuration()} means until invalidated
         * @return this builder
         */
        public Builder cacheFor(Duration time) {
            cacheFor = positive(time, "cacheFor");
            return this;
        }

        /**
         * Sets how long a generation may take; ten minutes by default. The first request after that interrupts it.
         *
         * @param time more than zero
         * @return this builder
         */
        public Builder timeout(Duration time) {
            timeout = positive(time, "timeout");
            return this;
        }

        /**
         * Serves {@code /robots.txt} too, in place of any that the application has.
         *
         * @param rules the file's text, to which the {@code Sitemap:} line is added; "" allows everything
         * @return this builder
         */
        public Builder robotsTxt(String rules) {
            robotsRules = requireNonNull(rules, "rules");
            return this;
        }

        /**
         * Lets the sitemap shrink by any amount, for a site whose pages come and go in bulk. By default, one that would
         * lose over 30% of its URLs, and over 10, is taken for an outage. An empty one is never served.
         *
         * @return this builder
         */
        public Builder allowShrink() {
            allowShrink = true;
            return this;
        }

        /**
         * Sets where large sitemaps are sorted and kept; {@code java.io.tmpdir} by default.
         *
         * @param folder a folder, which is made if need be, and may be shared
         * @return this builder
         */
        public Builder folder(Path folder) {
            this.folder = requireNonNull(folder, "folder");
            return this;
        }

        Builder maxUrls(int maxUrls) {
            writing = writing.withMaxUrls(maxUrls);
            return this;
        }

        Builder clock(InstantSource clock) {
            this.clock = clock;
            return this;
        }

        /**
         * Makes the filter. Nothing is generated yet.
         *
         * @return the filter
         */
        public SitemapFilter build() {
            return new SitemapFilter(
                    new Settings(writing, supplier, cacheFor, timeout, allowShrink, folder, clock), robotsRules);
        }

        private static Duration positive(Duration time, String option) {
            if (time.isNegative() || time.isZero()) {
                throw new IllegalArgumentException(option + " must be more than zero, not " + time);
            }
            return time;
        }
    }
}
