package dev.samovar.plugins.fileentries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class TransfersTest extends InFolder {
    private static String transfer(String source, String destination, Object... more) {
        return line("source_filefolder", source, "destination_filefolder", destination)
                + tags("create_destination_folder", "Y")
                + tags(more);
    }

    @Test
    void copiesATreeWithItsEmptyFolders() throws IOException {
        create("in/sub/a");
        Files.createDirectory(folder.resolve("in/empty"));

        Result result = run(
                CopyFiles.class,
                transfer(
                        "EMPTY_SOURCE_URL-0-in",
                        "EMPTY_DEST_URL-0-out",
                        "include_subfolders",
                        "Y",
                        "copy_empty_folders",
                        "Y",
                        "add_result_filesname",
                        "Y"));
        assertThat(result.files()).extracting(ResultFile::path).containsExactly(folder.resolve("out/sub/a"));
        assertThat(folder.resolve("out/empty")).isDirectory();
    }

    @Test
    void aFileThatIsItsOwnTargetIsNeverRemoved() throws IOException {
        create("in/a");

        run(CopyFiles.class, transfer("in", "in", "overwrite_files", "Y", "remove_source_files", "Y"));
        run(MoveFiles.class, transfer("in", "in", "iffileexists", "delete_file"));
        assertThat(files()).containsExactly("in/a");
    }

    @Test
    void anArchiveInsideTheSourceStaysAsItIs() throws IOException {
        create("in/sub/a", "in/done/old");

        run(MoveFiles.class, transfer("in", "in/done", "include_subfolders", "Y", "move_empty_folders", "Y"));
        assertThat(files()).containsExactly("in/done/old", "in/done/sub/a");
        assertThat(folder.resolve("in/sub")).doesNotExist();
    }

    @Test
    void uniqueNamesKeepEveryFile() throws IOException {
        create("in/1/a", "in/2/a", "in/3/a");

        run(
                MoveFiles.class,
                transfer(
                        "in",
                        "out",
                        "include_subfolders",
                        "Y",
                        "DoNotKeepFolderStructure",
                        "Y",
                        "iffileexists",
                        "unique_name"));
        assertThat(files()).hasSize(3).allMatch(name -> name.startsWith("out/a"));
    }

    @Test
    void stopsWhenTheRuleIsBroken() throws IOException {
        create("in/a", "in/b", "out/a");

        assertThat(run(MoveFiles.class, transfer("in", "out", "iffileexists", "fail"))
                        .success())
                .isFalse();
        assertThat(files()).contains("in/b");
        assertThat(run(
                                MoveFiles.class,
                                transfer(
                                        "in",
                                        "out",
                                        "iffileexists",
                                        "fail",
                                        "success_condition",
                                        "success_if_errors_less"))
                        .success())
                .isTrue();
        assertThat(files()).contains("out/b");
    }

    @Test
    void aSimulationMovesNothingAndAStampGoesBeforeTheExtension() throws IOException {
        create("in/a.csv");
        Object[] stamped = {"SpecifyFormat", "Y", "date_time_format", "'_x'", "AddDateBeforeExtension", "Y"};

        run(MoveFiles.class, transfer("in", "out", stamped) + tags("simulate", "Y"));
        assertThat(files()).containsExactly("in/a.csv");
        run(MoveFiles.class, transfer("in", "out", stamped));
        assertThat(files()).containsExactly("out/a_x.csv");
    }

    @Test
    void resultFilesAreAddedMovedAndForgotten() throws IOException {
        create("in/a.csv", "in/b.txt");
        Result added = run(AddResultFiles.class, line("name", "in"));

        Result moved = entry(
                        ProcessResultFiles.class,
                        tags(
                                "action",
                                "move",
                                "destination_folder",
                                "out",
                                "CreateDestinationFolder",
                                "Y",
                                "specify_wildcard",
                                "Y",
                                "wildcard",
                                ".*csv",
                                "RemovedSourceFilename",
                                "Y",
                                "AddDestinationFilename",
                                "Y"))
                .previousResult(added)
                .run()
                .result();
        Result left = entry(ForgetResultFiles.class, tags("specify_wildcard", "Y", "wildcard", "b.*"))
                .previousResult(moved)
                .run()
                .result();

        assertThat(files()).containsExactly("in/b.txt", "out/a.csv");
        assertThat(left.files()).extracting(ResultFile::path).containsExactly(folder.resolve("out/a.csv"));
    }
}
