package dev.portolan.console.site;

import dev.portolan.builder.failure.Failure;
import dev.portolan.console.setup.ConsoleSettings;
import dev.portolan.console.store.Keys;
import dev.portolan.console.store.Store;
import dev.portolan.search.bing.BingWebmaster;
import dev.portolan.search.engine.ApiClient;
import dev.portolan.search.engine.Engine;
import dev.portolan.search.google.SearchConsole;
import dev.portolan.search.google.ServiceAccount;
import dev.portolan.search.proof.Proof;
import dev.portolan.search.webmaster.WebmasterTools;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys by which a site's search engines are reached. They go to the engines, and never back to a user. */
public final class Connections {
    private static final int MAX_KEY_CHARS = 16_000;
    private final Store store;
    private final ConsoleSettings settings;

    public Connections(Store store, ConsoleSettings settings) {
        this.store = store;
        this.settings = settings;
    }

    /** Stores a key once it is seen to be of the right form. IndexNow's may be empty, and is then made. */
    public void connect(Site site, Engine engine, String given) {
        String typed = given.replace("\uFEFF", "").strip();
        if (typed.length() > MAX_KEY_CHARS) {
            throw Failure.badInput("That is too long to be a key.");
        }
        String secret = engine == Engine.INDEXNOW
                ? Proof.indexNow(typed.isEmpty() ? Keys.random() : typed).token()
                : typed;
        if (engine == Engine.BING && !secret.matches("[\\w-]{8,200}")) {
            throw Failure.badInput(
                    "Paste the API key alone. Bing Webmaster Tools makes one under Settings > API access.");
        }
        store.update(
                "INSERT OR REPLACE INTO connections VALUES (?, ?, ?, ?)",
                site.id(),
                engine.code(),
                secret,
                engine == Engine.GOOGLE ? account(secret).email() : "");
    }

    public void disconnect(Site site, Engine engine) {
        store.update("DELETE FROM connections WHERE site_id = ? AND engine = ?", site.id(), engine.code());
    }

    /** Returns the connected engines, each with the name of its account if it has one. */
    public Map<Engine, String> of(Site site) {
        Map<Engine, String> labels = new EnumMap<>(Engine.class);
        store.list(
                        "SELECT engine, label FROM connections WHERE site_id = ?",
                        row -> Map.entry(Engine.ofCode(row.getString(1)), row.getString(2)),
                        site.id())
                .forEach(entry -> labels.put(entry.getKey(), entry.getValue()));
        return labels;
    }

    /** Returns the one key that its owner must have, as the site has to serve it. */
    public Optional<Proof> indexNowKey(Site site) {
        return secret(site, Engine.INDEXNOW).map(Proof::indexNow);
    }

    public List<WebmasterTools> tools(Site site, ApiClient client) {
        List<WebmasterTools> tools = new ArrayList<>();
        secret(site, Engine.GOOGLE)
                .ifPresent(key -> tools.add(new SearchConsole(
                        client, account(key), settings.endpoints().google(), settings.clock())));
        secret(site, Engine.BING)
                .ifPresent(key -> tools.add(
                        new BingWebmaster(client, key, settings.endpoints().bing(), settings.clock())));
        return tools;
    }

    private ServiceAccount account(String keyFile) {
        return ServiceAccount.parse(keyFile, settings.endpoints().googleToken());
    }

    private Optional<String> secret(Site site, Engine engine) {
        return store.first(
                "SELECT secret FROM connections WHERE site_id = ? AND engine = ?",
                row -> row.getString(1),
                site.id(),
                engine.code());
    }
}
