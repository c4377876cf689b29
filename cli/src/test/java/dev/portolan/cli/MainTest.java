package dev.portolan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void helpListsEveryCommandHoweverItIsAskedFor() {
        Run help = Run.of("--help");

        assertThat(help.out()).contains(Commands.described().getUsageMessage());
        assertThat(Run.of()).isEqualTo(help);
        assertThat(Run.of("help")).isEqualTo(help);
        assertThat(Run.of("help", "build")).isEqualTo(Run.of("build", "--help"));
        assertThat(Run.of("help", "build").out()).contains("--base-url");
    }

    @Test
    void aMistypedCommandIsNamedWithTheNearest() {
        Run run = Run.of("biuld", "site");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("Unknown command: biuld. Did you mean build?");
    }
}
