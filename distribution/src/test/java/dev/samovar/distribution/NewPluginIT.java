package dev.samovar.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NewPluginIT {
    @Test
    void theProjectBuildsAndItsJarRuns(@TempDir Path folder) throws Exception {
        Product product = new Product(folder).with("SAMOVAR_PLUGINS", folder.resolve("plugins"));
        assertThat(product.samovar("new-plugin", "acme-greeter").exitCode()).isZero();
        Path project = folder.resolve("acme-greeter");

        Path log = folder.resolve("maven.log");
        Process maven = new ProcessBuilder(
                        System.getProperty("maven.home") + "/bin/mvn",
                        "-B",
                        "-Dmaven.repo.local=" + System.getProperty("maven.repository"),
                        "package")
                .directory(project.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        assertThat(new Product.Started(maven, log).await().output())
                .contains("Tests run: 2, Failures: 0, Errors: 0", "BUILD SUCCESS");
        RunningKernel.drop(folder, "acme-greeter.jar", Files.readAllBytes(project.resolve("target/acme-greeter.jar")));

        assertThat(product.samovar("run", project.resolve("try.ktr")).output()).contains("greeting = Hello, Ada");
        assertThat(product.samovar("plugins").output()).contains("acme-greeter.jar 1.0.0", "job-entry: AcmeGreeter");
        assertThat(product.samovar("new-plugin", "acme-greeter").output()).contains("is in the way");
    }
}
