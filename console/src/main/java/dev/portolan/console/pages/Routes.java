package dev.portolan.console.pages;

import dev.portolan.console.web.Request;
import dev.portolan.console.web.Route;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every address that the console answers. A new page gives its routes here, and its link in {@code Menu}. */
public final class Routes {
    private Routes() {}

    public static List<Route> all(Clock clock) {
        return Stream.of(
                        new SignInPages(clock).routes(),
                        AccountPages.routes(),
                        new SitePages(clock).routes(),
                        SettingsPages.routes(),
                        BuildPages.routes(),
                        new FilePages(clock).routes(),
                        HostedFiles.routes(),
                        RegisteredPages.routes(),
                        EnginePages.routes(),
                        UploadPages.routes(),
                        BeaconPage.routes(),
                        ReportPages.routes(),
                        new LookupPage(clock).routes(),
                        new ToolPages(clock).routes(),
                        List.of(Route.get("/healthz", Route.Access.ANYONE, Routes::health)))
                .flatMap(List::stream)
                .toList();
    }

    /** Reading a setting shows that the database answers. */
    private static void health(Request request) {
        request.services().url();
        request.json(Map.of("status", "ok"));
    }
}
