package dev.samovar.api.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagedAppendTest {
    @TempDir
    Path folder;

    @Test
    void shortAndLongAppendsAddTheSameBytesOnlyOnCommit() throws IOException {
        FileAccess files = new FileAccess(folder, new FileAccess.Host() {});
        Path target = folder.resolve("a");
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        Random random = new Random(7);
        for (int turn = 0; turn < 40; turn++) {
            boolean commits = turn % 3 != 2;
            try (StagedFile staged = files.append(target)) {
                for (int pieces = random.nextInt(5); pieces > 0; pieces--) {
                    byte[] piece = new byte[random.nextInt(8000)];
                    random.nextBytes(piece);
                    try (OutputStream out = staged.stream()) {
                        out.write(piece);
                    }
                    expected.write(piece, 0, commits ? piece.length : 0);
                }
                if (commits) {
                    staged.commit();
                }
            }
            assertThat(target).hasBinaryContent(expected.toByteArray());
            assertThat(folder.toFile().list()).containsExactly("a");
        }
    }

    @Test
    void aMissingFolderFailsAtOnce() {
        FileAccess files = new FileAccess(folder, new FileAccess.Host() {});

        assertThatThrownBy(() -> files.append(folder.resolve("none/a"))).hasMessageContaining("no such file or folder");
    }
}
