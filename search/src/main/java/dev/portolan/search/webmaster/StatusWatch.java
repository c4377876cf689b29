package dev.portolan.search.webmaster;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.state.Build;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.engine.Published;
import dev.portolan.search.status.EngineView;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Asks the engines what they make of a site's sitemaps, and keeps their answers. */
public final class StatusWatch {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);

    private StatusWatch() {}

    /** Returns what the engines said when they were last asked. */
    public static List<Reply<EngineView>> kept(Path stateFolder) throws IOException {
        return EngineView.kept(stateFolder).stream()
                .map(view -> new Reply<>(view.engine(), view, null))
                .toList();
    }

    /** Asks once. */
    public static List<Reply<EngineView>> ask(Path stateFolder, List<WebmasterTools> engines) throws IOException {
        Build build = Published.in(stateFolder);
        return Reply.fromEach(engines, tools -> {
            EngineView view = tools.status(build);
            view.keep(stateFolder);
            return view;
        });
    }

    /** Asks until no sitemap is pending, hands over each answer that is news, and returns each engine's last. */
    public static List<Reply<EngineView>> follow(
            Path stateFolder, List<WebmasterTools> engines, Duration longestPause, Consumer<Reply<EngineView>> news)
            throws IOException {
        Map<Engine, Reply<EngineView>> last = new LinkedHashMap<>();
        List<WebmasterTools> awaited = new ArrayList<>(engines);
        for (long pause = FIRST_PAUSE.toMillis(); ; pause *= 2) {
            for (Reply<EngineView> reply : ask(stateFolder, awaited)) {
                Reply<EngineView> before = last.put(reply.engine(), reply);
                EngineView view = reply.value();
                if (view == null
                        || before == null
                        || !view.sitemaps()
                                .equals(requireNonNull(before.value()).sitemaps())) {
                    news.accept(reply);
                }
                if (view == null || !view.isPending()) {
                    awaited.removeIf(tools -> tools.engine() == reply.engine());
                }
            }
            if (awaited.isEmpty()) {
                return List.copyOf(last.values());
            }
            pause = Math.min(pause, longestPause.toMillis());
            ApiClient.sleep(Duration.ofMillis(pause));
        }
    }
}
