package dev.portolan.builder;

import org.slf4j.LoggerFactory;

/**
 * The robots.txt parser and the SQLite driver start SLF4J, which prints three lines on stderr unless the application has
 * a backend for it. An application should need none for our sake.
 */
final class Slf4jNotice {
    private static final String VERBOSITY = "slf4j.internal.verbosity";

    private Slf4jNotice() {}

    /** Starts SLF4J quietly, unless the application has started it or set its verbosity. A backend is found as usual. */
    static synchronized void suppress() {
        if (System.getProperty(VERBOSITY) == null) {
            System.setProperty(VERBOSITY, "ERROR");
            try {
                LoggerFactory.getILoggerFactory();
            } finally {
                System.clearProperty(VERBOSITY);
            }
        }
    }
}
