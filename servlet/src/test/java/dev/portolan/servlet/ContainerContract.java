package dev.portolan.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass in every container, and checks that stopping leaves no thread. */
@ParameterizedClass
@EnumSource(Container.class)
abstract class ContainerContract {
    @Parameter
    Container container;

    @TempDir
    Path work;

    Shop shop;

    @BeforeEach
    void open() {
        shop = new Shop(container, work);
    }

    @AfterEach
    void stop() throws Exception {
        shop.stop();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("portolan-sitemap"));
        Shop.awaitIdle();
    }
}
