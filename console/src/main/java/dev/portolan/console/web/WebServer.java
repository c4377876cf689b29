package dev.portolan.console.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.console.setup.ConsoleSettings;
import dev.portolan.console.store.Keys;
import dev.portolan.console.work.Services;
import dev.portolan.report.render.Assets;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.SizeUnit;
import io.javalin.http.Context;
import io.javalin.util.JavalinException;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.List;

/** Serves routes over HTTP, each behind the {@link Gate}. */
public final class WebServer implements Closeable {
    private static final long STOP_MILLIS = 5000;
    private final Javalin javalin;

    /** Starts listening. */
    public WebServer(Services services, List<Route> routes, Listener log) {
        Gate gate = new Gate(services, log);
        List<Route> all = new ArrayList<>(routes);
        all.add(asset("console.css", "text/css", Assets.stylesheet() + resource("console.css")));
        all.add(asset("console.js", "text/javascript", resource("console.js")));
        all.add(asset("icon.svg", "image/svg+xml", Assets.ICON));
        Route.Handler nothing = request -> {
            throw Denied.notFound();
        };
        all.add(Route.get("*", Route.Access.ANYONE, nothing));
        all.add(Route.post("*", Route.Access.ANYONE, nothing));
        javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            // Pages hold a secret beside text that others choose, which compression would leak.
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jetty.multipartConfig.cacheDirectory(
                    services.data().incoming().toString());
            config.jetty.multipartConfig.maxInMemoryFileSize(64, SizeUnit.KB);
            config.jetty.multipartConfig.maxTotalRequestSize(Route.UPLOAD_BYTES, SizeUnit.BYTES);
            config.jetty.modifyServer(server -> server.setHandler(
                    new BeaconHandler(services.beacons(), services.settings(), resource("beacon.js"))));
            config.jetty.modifyServletContextHandler(handler -> handler.setMaxFormContentSize(10_000_000));
            for (Route route : all) {
                if (route.method().equals("GET")) {
                    config.routes.get(route.path(), context -> gate.pass(context, route));
                    config.routes.head(route.path(), context -> gate.pass(context, route));
                } else {
                    config.routes.post(route.path(), context -> gate.pass(context, route));
                }
            }
        });
        ConsoleSettings settings = services.settings();
        try {
            javalin.start(settings.host(), settings.port());
        } catch (JavalinException e) {
            throw Failure.unavailable(
                    "cannot listen on " + settings.host() + ", port " + settings.port()
                            + ": the port is taken or reserved, or the address is not this machine's. Choose another with --port or --host.");
        }
        javalin.jettyServer().server().setStopTimeout(STOP_MILLIS);
    }

    public int port() {
        return javalin.port();
    }

    private static Route asset(String name, String type, String content) {
        byte[] bytes = content.getBytes(UTF_8);
        String tag = '"' + Keys.digest(content) + '"';
        return Route.get("/assets/" + name, Route.Access.ANYONE, request -> {
            Context context = request.context()
                    .contentType(type + "; charset=utf-8")
                    .header("Cache-Control", "no-cache")
                    .header("ETag", tag);
            if (tag.equals(context.header("If-None-Match"))) {
                context.status(304);
            } else {
                context.result(bytes);
            }
        });
    }

    private static String resource(String name) {
        return Assets.text(WebServer.class, name);
    }

    /** Stops listening, and gives the requests in flight a few seconds. */
    @Override
    public void close() {
        try {
            javalin.stop();
        } catch (JavalinException late) {
            // Those that took longer have been broken off, and the server is down all the same.
        }
    }
}
