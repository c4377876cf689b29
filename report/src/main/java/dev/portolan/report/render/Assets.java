package dev.portolan.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The stylesheet, scripts and logo that the report's page shares with the console. */
public final class Assets {
    /** The logo, as an SVG path in a box of 24 by 24. */
    public static final String COMPASS = "M12 1l2.4 8.6L23 12l-8.6 2.4L12 23l-2.4-8.6L1 12l8.6-2.4z";

    /** The logo as an SVG file. */
    public static final String ICON =
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path fill='teal' d='" + COMPASS + "'/></svg>";

    private Assets() {}

    /** Returns the stylesheet that the markup of {@link Blocks} needs. */
    public static String stylesheet() {
        return text(Assets.class, "report.css");
    }

    /** Reads a file that lies beside a class. A browser hashes inline code after it has turned CR LF into LF. */
    public static String text(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Html drawIcon(String path, Html html) {
        return html.open("svg", "viewBox", "0 0 24 24", "aria-hidden", true)
                .open("path", "d", path)
                .close()
                .close();
    }
}
