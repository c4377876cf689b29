package dev.portolan.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JavadocTest {
    /** This is doclint's "missing" group, less its wish for a tag that repeats each parameter and result. */
    @ParameterizedTest
    @ValueSource(strings = {"protocol", "builder"})
    void allThatIsExportedHasAComment(String module, @TempDir Path out) {
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        List<String> options = List.of(
                "-Xdoclint:missing",
                "-Xmaxwarns",
                "100000",
                "-quiet",
                "-encoding",
                "UTF-8",
                "-d",
                out.toString(),
                "--module-path",
                UserProgram.MODULE_PATH,
                "--source-path",
                Example.ROOT.resolve(module + "/src/main/java").toString(),
                "--module",
                "dev.portolan." + module);

        boolean ran = ToolProvider.getSystemDocumentationTool()
                .getTask(new StringWriter(), null, said, null, options, null)
                .call();

        assertThat(said.getDiagnostics())
                .filteredOn(each -> each.getKind() != Diagnostic.Kind.NOTE)
                .filteredOn(each -> !each.getMessage(Locale.ROOT).matches("(?s).*no @(param|return|throws).*"))
                .isEmpty();
        assertThat(ran).isTrue();
    }
}
