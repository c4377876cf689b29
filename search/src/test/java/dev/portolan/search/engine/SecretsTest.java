package dev.portolan.search.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @TempDir
    Path folder;

    /** Windows PowerShell's {@code >} writes UTF-16. */
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aKeyFileIsReadHoweverItWasSaved(String charset) throws IOException {
        Path file = Files.writeString(folder.resolve("key"), "\uFEFF0123abcd\r\n", Charset.forName(charset));

        assertThat(Secrets.read(file, "--key")).isEqualTo("0123abcd");
    }
}
