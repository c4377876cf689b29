package dev.portolan.console;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import dev.portolan.protocol.Needs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The machine's Chromium, which can reach loopback alone. */
final class Chromium {
    private Chromium() {}

    static Playwright driver() {
        Needs.program("chromium");
        return Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    }

    static Browser launch(Playwright playwright) {
        return playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(Path.of(Needs.program("chromium")))
                        .setArgs(List.of(
                                "--disable-gpu",
                                "--disable-background-networking",
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
    }
}
