package dev.samovar.distribution;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureIT {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.samovar", "org.pentaho");
    private static final String[] PLUGINS = {"dev.samovar.plugins..", "dev.samovar.library..", "org.pentaho.."};

    @Test
    void theApiNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("dev.samovar.api..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.samovar.api..", "java..", "javax..", "org.jspecify..", "org.osgi.annotation..")
                .check(CLASSES);
    }

    @Test
    void theKernelKnowsNoPlugin() {
        noClasses()
                .that()
                .resideInAPackage("dev.samovar.kernel..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(PLUGINS)
                .check(CLASSES);
    }

    @Test
    void noPluginKnowsTheKernel() {
        noClasses()
                .that()
                .resideInAnyPackage(PLUGINS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.samovar.kernel..", "org.osgi.framework..")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.samovar.(**)").should().beFreeOfCycles().check(CLASSES);
    }
}
