package dev.samovar.plugins.schemes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.file.FileAccess;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.testkit.EntryRunner;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.FileSelector;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveSchemeTest {
    /** Logs the name and the content of each file that it finds. */
    record Show(@Setting("name") String name) implements EntryDefinition {
        @Override
        public Result execute(Result previous, EntryContext context) {
            for (Path file :
                    FileSelector.files("", "", true).select(context.files().resolve(name))) {
                try {
                    Path again = context.files().resolve(FileAccess.url(file));
                    context.log()
                            .basic(file.getFileName() + "="
                                    + new String(Files.readAllBytes(again), ISO_8859_1).substring(0, 2));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return previous;
        }
    }

    @TempDir
    Path folder;

    private String show(String name) {
        return String.join(
                " ",
                EntryRunner.of(Show.class)
                        .extension(ArchiveScheme.class)
                        .folder(folder)
                        .settings("<name>" + name + "</name>")
                        .run()
                        .log());
    }

    @Test
    void reachesIntoNestedArchives() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("März 1.zip")))) {
            zip.putNextEntry(new ZipEntry("../in/100% a.txt"));
            zip.write("hi".getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("b.txt.gz"));
            try (OutputStream packed = Compression.GZIP.pack(zip, "")) {
                packed.write("ho".getBytes(UTF_8));
            }
        }

        assertThat(show("zip:März 1.zip!/in")).contains("100% a.txt=hi").doesNotContain("b.txt");
        assertThat(show("gz:zip:März 1.zip!/b.txt.gz!/b.txt")).contains("b.txt=ho");
        assertThat(show("zip:absent.zip!/a")).isEmpty();
    }
}
