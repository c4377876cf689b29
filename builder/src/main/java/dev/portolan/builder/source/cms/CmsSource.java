package dev.portolan.builder.source.cms;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchSettings;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.Source;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The published, public pages and categories that a CMS lists for the site at the base URL. */
public final class CmsSource implements Source {
    /** Where the command line looks for Joomla's token, unless it is told otherwise. */
    public static final String TOKEN_VARIABLE = "PORTOLAN_CMS_TOKEN";

    /** The systems whose API is known. */
    public enum Kind {
        WORDPRESS,
        DRUPAL,
        JOOMLA
    }

    private final Kind kind;
    private final @Nullable String token;

    /** Only Joomla needs a token. */
    public CmsSource(Kind kind, @Nullable String token) {
        this.kind = kind;
        this.token = token == null ? null : token.strip();
    }

    @Override
    public Opened open(BuildSettings settings, Listener listener) {
        String name = kind.name().toLowerCase(Locale.ROOT);
        if (settings.baseUrl() == null) {
            throw Failure.badInput("--cms needs the site's address, as in: portolan build --cms " + name
                    + " --base-url https://example.com");
        }
        FetchSettings fetch = requestsOf(settings.fetch());
        return context -> {
            context.sightings().doubt(name);
            try (Api api = new Api(name, fetch, context)) {
                switch (kind) {
                    case WORDPRESS -> new WordPress(api).list();
                    case DRUPAL -> new Drupal(api).list();
                    case JOOMLA -> new Joomla(api, settings.clock()).list();
                }
                api.claim(context.baseUrl().toString(), "", "");
            }
        };
    }

    private FetchSettings requestsOf(FetchSettings fetch) {
        if (kind == Kind.WORDPRESS) {
            return fetch.withHeader("Accept", "application/json, */*;q=0.5");
        }
        FetchSettings jsonApi = fetch.withHeader("Accept", "application/vnd.api+json");
        if (kind == Kind.DRUPAL || fetch.headers().keySet().stream().anyMatch(Joomla.TOKEN_HEADER::equalsIgnoreCase)) {
            return jsonApi;
        }
        if (token == null || token.isEmpty()) {
            throw Failure.badInput("Joomla's API needs a token. Copy one from a user's profile (Joomla API Token) into "
                    + TOKEN_VARIABLE + ".");
        }
        return jsonApi.withHeader(Joomla.TOKEN_HEADER, token);
    }
}
