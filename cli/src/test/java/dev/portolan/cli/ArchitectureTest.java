package dev.portolan.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** From the bottom up: a module may use only those before it. */
    private static final List<String> MODULES = List.of("protocol", "builder", "search", "report", "console", "cli");

    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/") && !location.contains("-tests.jar"))
            .importPackages("dev.portolan");

    @Test
    void modulesDependOnlyDownwards() {
        for (int i = 0; i < MODULES.size() - 1; i++) {
            String[] above = MODULES.subList(i + 1, MODULES.size()).stream()
                    .map(name -> "dev.portolan." + name + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("dev.portolan." + MODULES.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above)
                    .allowEmptyShould(true)
                    .check(SOURCE);
        }
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.portolan.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void protocolStandsOnAnXmlParserAndCommonsIo() {
        classes()
                .that()
                .resideInAPackage("dev.portolan.protocol..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "dev.portolan.protocol..",
                        "java..",
                        "javax.xml..",
                        "com.ctc.wstx..",
                        "org.codehaus.stax2..",
                        "org.apache.commons.io..",
                        "org.jspecify..")
                .check(SOURCE);
    }

    @Test
    void onlyThePageReaderKnowsTheHtmlParser() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.portolan.builder.page")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.htmlunit..")
                .check(SOURCE);
    }

    @Test
    void rulesDoNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage("dev.portolan.builder.rules")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.sql..", "okhttp3..")
                .check(SOURCE);
    }
}
