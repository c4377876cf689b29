package dev.portolan.builder.source.cms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.portolan.builder.Servers;
import dev.portolan.builder.VerifyingFixture;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.rules.PathFilter;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.protocol.Needs;
import dev.portolan.protocol.url.Url;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs against Debian's WordPress, on PHP's own server and MariaDB. */
class WordPressTest extends VerifyingFixture {
    private static final String CONFIG = """
            <?php
            define('DB_NAME', 'site'); define('DB_USER', 'site'); define('DB_PASSWORD', 'word');
            define('DB_HOST', '127.0.0.1:DB_PORT'); define('DB_CHARSET', 'utf8mb4');
            define('WP_HOME', 'HOME_URL'); define('WP_SITEURL', WP_HOME);
            define('WP_HTTP_BLOCK_EXTERNAL', true); define('DISABLE_WP_CRON', true);
            $table_prefix = 'wp_';
            require ABSPATH . 'wp-settings.php';
            """;

    private static final String PLUGIN = """
            <?php
            add_filter('pre_http_request', fn() => new WP_Error('offline', 'offline'));
            add_action('init', fn() => register_post_type('book', ['public' => true, 'show_in_rest' => true]));
            add_filter('wp_robots', fn($robots) => is_single('shy') ? ['noindex' => true] : $robots);
            """;

    private static final String INSTALL = """
            <?php
            define('WP_INSTALLING', true);
            function wp_mail() {}
            require 'wp-load.php';
            require 'wp-admin/includes/upgrade.php';
            add_filter('pre_http_request', fn() => new WP_Error('offline', 'offline'));
            wp_install('Test', 'admin', 'admin@example.com', true, '', 'word');
            update_option('permalink_structure', '');
            update_option('timezone_string', 'Asia/Tokyo');
            wp_insert_term('Empty', 'category');
            function add($id, $more) {
                wp_insert_post($more + ['import_id' => $id, 'post_title' => "Post $id", 'post_content' => "Text $id", 'post_status' => 'publish', 'post_date' => '2024-05-06 16:08:09']);
            }
            add(10, []);
            add(11, ['post_password' => 'secret']);
            add(12, ['post_status' => 'draft']);
            add(13, ['post_status' => 'private']);
            add(14, ['post_status' => 'future', 'post_date' => '2099-01-01 00:00:00']);
            add(15, ['post_name' => 'shy']);
            add(16, ['post_type' => 'book', 'post_name' => 'atlas']);
            for ($id = 1000; $id < 1110; $id++) add($id, []);
            """;

    @TempDir
    Path folder;

    @Test
    void listsWhatIsPublishedAndPublic() throws Exception {
        String php = Needs.program("php");
        Needs.file("/usr/share/wordpress/wp-content/themes/twentytwentythree");
        Path root = folder.resolve("site");
        Servers.run(folder, List.of(), "cp", "-rL", Needs.file("/usr/share/wordpress"), root);
        int port = Servers.freePort();
        String home = "http://127.0.0.1:" + port;
        try (Servers.Server database = Servers.mariadb(folder, "word")) {
            Files.writeString(
                    root.resolve("wp-config.php"),
                    CONFIG.replace("DB_PORT", String.valueOf(database.port())).replace("HOME_URL", home));
            Files.writeString(
                    Files.createDirectories(root.resolve("wp-content/mu-plugins"))
                            .resolve("test.php"),
                    PLUGIN);
            Servers.run(root, List.of(), php, Files.writeString(root.resolve("install.php"), INSTALL));
            try (Servers.Server web = Servers.start(
                    root, port, "started", List.of(), php, "-d", "opcache.enable_cli=1", "-S", "127.0.0.1:" + port)) {
                Url base = Url.parse("http://127.0.0.1:" + web.port());
                now = Instant.now();
                Source cms = new CmsSource(CmsSource.Kind.WORDPRESS, null);

                BuildResult trusted = verifying(settings(Option.NO_VERIFY).baseUrl(base), List.of(), cms);
                assertThat(trusted.build().counts().listed()).isEqualTo(117);
                assertThat(values("lastmod")).containsEntry("/?p=1109", "2024-05-06T07:08:09Z");

                verifying(
                        settings(Option.ALLOW_SHRINK)
                                .baseUrl(base)
                                .filter(new PathFilter(List.of(), List.of("re:p=1\\d{3}"))),
                        List.of(),
                        cms);
                assertThat(paths()).containsExactly("/", "/?book=atlas", "/?cat=1", "/?p=1", "/?p=10", "/?page_id=2");
                assertThat(reason("/?p=15")).isEqualTo("noindex");
                assertThat(warnings).isEmpty();
            }
        }
    }
}
