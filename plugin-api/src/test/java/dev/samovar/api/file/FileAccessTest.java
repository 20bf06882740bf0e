package dev.samovar.api.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileAccessTest {
    @TempDir
    Path folder;

    private FileAccess files() {
        return new FileAccess(folder, new FileAccess.Host() {});
    }

    private static void write(StagedFile file, String text) throws IOException {
        try (OutputStream out = file.stream()) {
            out.write(text.getBytes(UTF_8));
        }
    }

    @Test
    void aDirectoryVariableLeadsBackToItsFolder() {
        Path odd = folder.resolve("100% a+%41");

        assertThat(files().resolve(FileAccess.url(odd) + "\\in/../a.csv")).isEqualTo(odd.resolve("a.csv"));
        assertThat(files().resolve("report:1.csv")).isEqualTo(folder.resolve("report:1.csv"));
    }

    @Test
    void namesAnUnknownSchemeAndNotItsPassword() {
        assertThatThrownBy(() -> files().resolve("hdfs://me:secret@host/a"))
                .hasMessageContaining("'hdfs:'")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aReplacementShowsOnlyOnCommitAndKeepsLinkAndPermissions() throws IOException {
        Path real = Files.writeString(folder.resolve("real"), "old");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), real);

        try (StagedFile staged = files().replace(link)) {
            write(staged, "ne");
            write(staged, "w");
            assertThat(real).hasContent("old");
            staged.commit();
        }

        assertThat(link).isSymbolicLink().hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void anAppendThatIsNotCommittedAddsNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("log"), "a");

        try (StagedFile failed = files().append(file);
                StagedFile done = files().append(file)) {
            write(failed, "b");
            write(done, "c");
            done.commit();
        }

        assertThat(file).hasContent("ac");
        assertThat(folder.toFile().list()).containsExactly("log");
    }
}
