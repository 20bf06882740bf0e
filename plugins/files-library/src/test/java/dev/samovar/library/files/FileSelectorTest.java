package dev.samovar.library.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSelectorTest {
    @TempDir
    Path folder;

    @BeforeEach
    void createFiles() throws IOException {
        Files.createDirectories(folder.resolve("sub"));
        for (String name : List.of("b.csv", "a.csv", "skip.csv", "c.txt", "sub/d.csv", ".samovar-1.tmp")) {
            Files.writeString(folder.resolve(name), "x");
        }
    }

    private List<String> names(FileSelector selector) {
        return selector.find(folder).stream().map(FileFacts::shortName).toList();
    }

    @Test
    void appliesBothWildcardsAndSorts() {
        assertThat(names(FileSelector.files(".*\\.csv", "skip.*", false))).containsExactly("a.csv", "b.csv");
        assertThat(names(FileSelector.files(".*\\.csv", "skip.*", true))).containsExactly("a.csv", "b.csv", "d.csv");
    }

    @Test
    void choosesFoldersAndSurvivesACircleOfLinks() throws IOException {
        Files.createSymbolicLink(folder.resolve("sub/up"), folder);

        assertThat(names(new FileSelector("", "", true, FileSelector.Kind.FOLDERS)))
                .containsExactly("sub");
    }

    @Test
    void doesNotSeeOutputsThatAreBeingWritten() {
        assertThat(names(FileSelector.files("", ".*csv", false))).containsExactly("c.txt");
    }

    @Test
    void explainsAShellWildcard() {
        assertThatThrownBy(() -> FileSelector.files("*.csv", "", false)).hasMessageContaining("regular expression");
    }
}
