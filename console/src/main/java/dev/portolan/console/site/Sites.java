package dev.portolan.console.site;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.rows.Json;
import dev.portolan.builder.rows.JsonValues;
import dev.portolan.console.account.User;
import dev.portolan.console.store.Keys;
import dev.portolan.console.store.Store;
import dev.portolan.protocol.address.Spellings;
import dev.portolan.protocol.url.InvalidUrlException;
import dev.portolan.protocol.url.Url;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All users' sites, and the existing sitemaps that they have registered. */
public final class Sites {
    private static final int MAX_SITEMAPS = 100;

    /** A sitemap that was made elsewhere, and is checked from here. */
    public record Registered(long id, Url url) {}

    private static final String SELECT =
            "SELECT id, user_id, url, token, public_id, settings, proved_at, checked_at, proof_detail, hosted, line_live FROM sites WHERE ";
    private final Store store;

    public Sites(Store store) {
        this.store = store;
    }

    /** Reads an address as people type it: https is understood. */
    public static Url address(String typed) {
        String text = typed.strip();
        if (text.isEmpty() || text.startsWith("/")) {
            throw Failure.badInput("Give a web address, such as https://example.com.");
        }
        try {
            return Url.parse(text.matches("(?is)[a-z][a-z+-]*:(?!\\d+(/.*)?$).*") ? text : "https://" + text);
        } catch (InvalidUrlException e) {
            throw Failure.badInput("That address " + e.problem() + ".");
        }
    }

    /** Adds a site, or returns the user's earlier claim to it. */
    public Site add(User user, String address) {
        Url page = address(address).withoutQuery();
        Url url = Spellings.namesIndexFile(page) ? page.folder() : page.asFolder();
        store.update(
                "INSERT OR IGNORE INTO sites (user_id, url, token, public_id) VALUES (?, ?, ?, ?)",
                user.id(),
                url.toString(),
                Keys.random(),
                Keys.random());
        return store.first(SELECT + "user_id = ? AND url = ?", Sites::read, user.id(), url.toString())
                .orElseThrow();
    }

    public List<Site> of(long userId) {
        return store.list(SELECT + "user_id = ? ORDER BY url", Sites::read, userId);
    }

    public List<Site> proved() {
        return store.list(SELECT + "proved_at > 0", Sites::read);
    }

    public Optional<Site> find(long id) {
        return store.first(SELECT + "id = ?", Sites::read, id);
    }

    /** Finds the site whose sitemap is served under this name. */
    public Optional<Site> hostedAs(String publicId) {
        return store.first(SELECT + "public_id = ? AND hosted AND proved_at > 0", Sites::read, publicId);
    }

    public void remove(Site site) {
        store.update("DELETE FROM sites WHERE id = ?", site.id());
    }

    public void save(Site site, SiteSettings settings) {
        store.update("UPDATE sites SET settings = ? WHERE id = ?", JsonValues.toText(settings.toJson()), site.id());
    }

    public void setHosted(Site site, boolean hosted) {
        store.update(
                "UPDATE sites SET hosted = ?, line_live = 0 WHERE id = ? AND hosted <> ?", hosted, site.id(), hosted);
    }

    void setLineLive(Site site, boolean live) {
        store.update("UPDATE sites SET line_live = ? WHERE id = ?", live, site.id());
    }

    void setProof(Site site, @Nullable Instant provedAt, Instant checkedAt, List<String> detail) {
        store.update(
                "UPDATE sites SET proved_at = ?, checked_at = ?, proof_detail = ? WHERE id = ?",
                provedAt == null ? 0 : provedAt.toEpochMilli(),
                checkedAt.toEpochMilli(),
                String.join("\n", detail),
                site.id());
    }

    public List<Registered> sitemapsOf(Site site) {
        return store.list(
                "SELECT id, url FROM sitemaps WHERE site_id = ? ORDER BY url",
                row -> new Registered(row.getLong(1), Url.ofNormalForm(row.getString(2))),
                site.id());
    }

    public Optional<Registered> sitemapOf(Site site, String id) {
        return sitemapsOf(site).stream()
                .filter(sitemap -> Long.toString(sitemap.id()).equals(id))
                .findFirst();
    }

    /** Registers a sitemap by its address, or by its path on the site. */
    public Registered register(Site site, String typed) {
        String text = typed.strip();
        Url url = address(
                text.matches("/.*|[\\w-]+\\.(xml|txt|xml\\.gz)")
                        ? (text.startsWith("/")
                                        ? site.url().origin()
                                        : site.url().toString())
                                + text
                        : text);
        if (sitemapsOf(site).size() >= MAX_SITEMAPS) {
            throw Failure.badInput(
                    "A site can have " + MAX_SITEMAPS + " registered sitemaps. Register their index instead.");
        }
        store.update("INSERT OR IGNORE INTO sitemaps VALUES (NULL, ?, ?)", site.id(), url.toString());
        return sitemapsOf(site).stream()
                .filter(sitemap -> sitemap.url().equals(url))
                .findFirst()
                .orElseThrow();
    }

    public void remove(Registered sitemap) {
        store.update("DELETE FROM sitemaps WHERE id = ?", sitemap.id());
    }

    private static Site read(ResultSet row) throws SQLException {
        long provedAt = row.getLong(7);
        return new Site(
                row.getLong(1),
                row.getLong(2),
                Url.ofNormalForm(row.getString(3)),
                row.getString(4),
                row.getString(5),
                SiteSettings.of(Json.parse(row.getString(6))),
                provedAt == 0 ? null : Instant.ofEpochMilli(provedAt),
                Instant.ofEpochMilli(row.getLong(8)),
                row.getString(9).lines().toList(),
                row.getBoolean(10),
                row.getBoolean(11));
    }
}
