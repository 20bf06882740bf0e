package dev.samovar.plugins.fileentries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeletionTest extends InFolder {
    @Test
    void deletesMatchingFiles() throws IOException {
        create("in/a.csv", "in/b.txt", "in/sub/c.csv");

        run(DeleteFiles.class, line("name", "in", "filemask", ".*csv"));
        assertThat(files()).containsExactly("in/b.txt", "in/sub/c.csv");
    }

    @Test
    void anEmptyOrUndefinedVariableDeletesNothing() throws IOException {
        create("in/a.csv");

        for (String name : List.of("in/${EMPTY}", "${NESTED}", "in/${UNDEFINED}")) {
            for (var type : List.of(DeleteFiles.class, DeleteFolders.class)) {
                assertThatThrownBy(entry(type, line("name", name))
                                .variable("EMPTY", "")
                                .variable("NESTED", "in/${EMPTY}")::run)
                        .hasMessageContaining("variable");
            }
        }
        assertThatThrownBy(entry(DeleteFiles.class, line("name", "in", "filemask", "${EMPTY}"))
                        .variable("EMPTY", "")::run)
                .hasMessageContaining("wildcard");
        assertThat(files()).containsExactly("in/a.csv");
    }

    @Test
    void anEmptyVariableMayBePartOfAName() throws IOException {
        create("a.csv");

        entry(DeleteFile.class, tags("filename", "${PREFIX}a.csv"))
                .variable("PREFIX", "")
                .run();
        assertThat(files()).isEmpty();
    }

    @Test
    void aMissingFileIsFalseOnlyOnRequest() {
        assertThat(run(DeleteFile.class, tags("filename", "a")).success()).isTrue();
        assertThat(run(DeleteFile.class, tags("filename", "a", "fail_if_file_not_exists", "Y"))
                        .success())
                .isFalse();
    }

    @Test
    void aFolderGoesWithoutWhatItsLinksLeadTo() throws IOException {
        create("in/sub/a", "keep/b");
        Files.createSymbolicLink(folder.resolve("in/link"), folder.resolve("keep"));

        assertThat(run(DeleteFolders.class, line("name", "in")).count(Counter.DELETED))
                .isOne();
        assertThat(files()).containsExactly("keep/b");
    }

    @Test
    void rowsWithoutAWildcardFieldAreAnError() {
        Result rows = Result.EMPTY.withRows(Rows.of("name:String").add("in").toBatches(1));

        assertThatThrownBy(
                        entry(DeleteFiles.class, tags("arg_from_previous", "Y")).previousResult(rows)::run)
                .hasMessageContaining("file or folder, wildcard");
    }
}
