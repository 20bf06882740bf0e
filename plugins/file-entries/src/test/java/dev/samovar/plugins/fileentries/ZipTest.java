package dev.samovar.plugins.fileentries;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class ZipTest extends InFolder {
    private static final String UNZIP = tags("zipfilename", "z.zip", "targetdirectory", "out", "createfolder", "Y");

    private void archive(Charset names, int size, String... entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("z.zip")), names)) {
            zip.setLevel(0);
            for (String entry : entries) {
                zip.putNextEntry(new ZipEntry(entry));
                zip.write("#".repeat(size).getBytes(UTF_8));
            }
        }
    }

    @Test
    void whatIsPackedComesBack() throws IOException {
        create("in/a.csv", "in/sub/b.csv", "in/c.txt");

        run(Zip.class, tags("sourcedirectory", "in", "zipfilename", "z.zip", "include_subfolders", "Y", "afterzip", 1));
        run(Unzip.class, UNZIP + tags("wildcard", "[ab]\\.csv", "afterunzip", 1));
        assertThat(files()).containsExactly("out/a.csv", "out/sub/b.csv");
        assertThat(folder.resolve("out/sub/b.csv")).hasContent("in/sub/b.csv");
    }

    @Test
    void aFailedAppendKeepsTheZipFileAndTheSource() throws IOException {
        archive(UTF_8, 1, "old");
        create("new");
        String append = tags("sourcedirectory", "new", "zipfilename", "z.zip", "ifzipfileexists", 1);
        run(Zip.class, append);

        assertThatThrownBy(() -> run(Zip.class, append + tags("afterzip", 1)))
                .hasMessageContaining("duplicate entry: new");
        run(Unzip.class, UNZIP);
        assertThat(files()).containsExactly("new", "out/new", "out/old", "z.zip");
    }

    @Test
    void aZipFileIsNotPackedIntoItself() throws IOException {
        create("in/a", "in/z.zip");

        run(Zip.class, tags("sourcedirectory", "in", "zipfilename", "in/z.zip", "afterzip", 1));
        assertThat(files()).containsExactly("in/z.zip");
    }

    @Test
    void nothingIsWrittenOutsideTheTarget() throws IOException {
        Files.createDirectories(folder.resolve("out"));
        Files.createSymbolicLink(folder.resolve("out/link"), Files.createDirectory(folder.resolve("elsewhere")));
        for (String name : List.of("../a", "sub\\..\\..\\a", "link/a")) {
            archive(UTF_8, 1, "fine", name);

            assertThat(entry(Unzip.class, UNZIP + tags("afterunzip", 1)).run().log())
                    .singleElement()
                    .asString()
                    .contains("leads out of");
            assertThat(files()).containsExactly("z.zip");
        }
    }

    @Test
    void refusesPastTheSizeLimit() throws IOException {
        archive(UTF_8, 600_000, "a", "b");

        assertThat(entry(Unzip.class, UNZIP)
                        .variable("SAMOVAR_UNZIP_LIMIT_MB", "1")
                        .run()
                        .log())
                .singleElement()
                .asString()
                .contains("more than 1 MB");
        assertThat(files()).containsExactly("z.zip");
    }

    @Test
    void aDamagedEntryIsNotWritten() throws IOException {
        archive(UTF_8, 100, "a");
        Path zip = folder.resolve("z.zip");
        Files.writeString(zip, Files.readString(zip, ISO_8859_1).replaceFirst("####", "#?##"), ISO_8859_1);

        assertThat(entry(Unzip.class, UNZIP).run().log())
                .singleElement()
                .asString()
                .contains("is damaged");
        assertThat(files()).containsExactly("z.zip");
    }

    @Test
    void readsNamesThatWindowsHasWritten() throws IOException {
        archive(Charset.forName("IBM437"), 1, "caf\u00e9");

        try (Archive archive = new Archive(folder.resolve("z.zip"))) {
            assertThat(archive.entries()).extracting(ZipEntry::getName).containsExactly("caf\u00e9");
        }
    }

    @Test
    void anExistingFileIsDealtWithAsChosen() throws IOException {
        archive(UTF_8, 1, "a");
        create("out/a");

        run(Unzip.class, UNZIP + tags("iffileexists", "OVERWRITE_ZIP_BIG"));
        run(Unzip.class, UNZIP + tags("iffileexists", "UNIQ"));
        assertThat(folder.resolve("out/a")).hasContent("out/a");
        assertThat(files()).hasSize(3);
        run(Unzip.class, UNZIP + tags("iffileexists", "OVERWRITE_DIFF_SIZE"));
        assertThat(folder.resolve("out/a")).hasContent("#");
    }
}
