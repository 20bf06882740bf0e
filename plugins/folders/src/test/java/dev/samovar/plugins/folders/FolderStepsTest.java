package dev.samovar.plugins.folders;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.step.StepDefinition;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStepsTest {
    private static final String FIELDS =
            "<sourcefilenamefield>from</sourcefilenamefield><targetfilenamefield>to</targetfilenamefield>";

    @TempDir
    Path folder;

    @BeforeEach
    void createFiles() throws IOException {
        Files.createDirectories(folder.resolve("in/März 1"));
        Files.writeString(folder.resolve("in/a.txt"), "1\r\n2");
        Files.writeString(folder.resolve("in/März 1/b.txt"), "3\r\n");
    }

    private StepRunner step(Class<? extends StepDefinition> type, String settings) {
        return StepRunner.of(type).folder(folder).settings(settings);
    }

    @Test
    void listsFilesFromItsTableOrFromAField() {
        var listed = step(
                        GetFileNames.class,
                        "<file><name>in</name><filemask>.*txt</filemask><include_subfolders>Y</include_subfolders></file>")
                .run();
        var named = step(
                        GetFileNames.class,
                        "<filefield>Y</filefield><filename_Field>dir</filename_Field><limit>1</limit>")
                .input(Rows.of("dir:String").add("in"))
                .run();

        assertThat(listed.output().column("size")).containsExactly(3L, 4L);
        assertThat(named.output().column("type")).containsExactly("folder");
    }

    @Test
    void listsSubfolders() {
        assertThat(step(GetSubFolders.class, "<file><name>.</name></file>")
                        .run()
                        .output()
                        .column("childrens"))
                .containsExactly(2L, 1L);
    }

    @Test
    void countsTheLastRowOfEveryFile() {
        var outcome = step(GetFilesRowsCount.class, """
                <file><name>in/a.txt</name><name>in/März 1/b.txt</name></file><rows_count_fieldname>n</rows_count_fieldname>
                <rowseparator_format>CRLF</rowseparator_format><smartCount>Y</smartCount>""").run();

        assertThat(outcome.output().values()).containsExactly(row(3));
    }

    @Test
    void testsFiles() throws IOException {
        String settings = "<filenamefield>name</filenamefield><resultfieldname>yes</resultfieldname>";
        Rows names = Rows.of("name:String").add("in/a.txt").add("none");

        assertThat(step(FileExists.class, settings).input(names).run().output().column("yes"))
                .containsExactly(true, false);
        try (FileChannel channel = FileChannel.open(folder.resolve("in/a.txt"), StandardOpenOption.WRITE)) {
            channel.lock();
            assertThat(step(FileLocked.class, settings)
                            .input(names)
                            .run()
                            .output()
                            .column("yes"))
                    .containsExactly(true, false);
        }
    }

    @Test
    void movesFilesAndRejectsAMissingOne() {
        var outcome = step(
                        ProcessFiles.class,
                        FIELDS + "<operation_type>move</operation_type><createparentfolder>Y</createparentfolder>")
                .input(Rows.of("from:String", "to:String").add("none", "x").add("in/a.txt", "done/a.txt"))
                .withErrorHop()
                .run();

        assertThat(outcome.rejected()).hasSize(1);
        assertThat(folder.resolve("done/a.txt")).exists();
        assertThat(folder.resolve("in/a.txt")).doesNotExist();
    }

    @Test
    void aZipKeepsTheFilesOfAllRows() throws IOException {
        step(ZipFiles.class, FIELDS + "<operation_type>delete</operation_type>")
                .input(Rows.of("from:String", "to:String")
                        .add("in/a.txt", "all.zip")
                        .add("in/März 1/b.txt", "all.zip"))
                .batchSize(1)
                .run();

        try (ZipFile zip = new ZipFile(folder.resolve("all.zip").toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName)).containsExactly("a.txt", "b.txt");
        }
        assertThat(folder.resolve("in/a.txt")).doesNotExist();
    }
}
