package dev.samovar.plugins.fileentries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;

class FileTestsTest extends InFolder {
    @Test
    void aCreatedFileExists() {
        String name = tags("filename", "new/a");
        assertThat(run(FileExists.class, name).success()).isFalse();
        assertThat(run(CreateFile.class, name + tags("fail_if_file_exists", "Y"))
                        .success())
                .isTrue();
        assertThat(run(CreateFile.class, name + tags("fail_if_file_exists", "Y"))
                        .success())
                .isFalse();
        assertThat(run(FilesExist.class, line("name", "new/a")).success()).isTrue();
        assertThat(run(CreateFolder.class, tags("foldername", "new", "fail_of_folder_exists", "Y"))
                        .success())
                .isFalse();
    }

    @Test
    void aTextThatTheEncodingLacksLeavesTheOldFile() throws IOException {
        create("a");

        assertThatThrownBy(() ->
                        run(WriteToFile.class, tags("filename", "a", "content", "\u8336", "encoding", "ISO-8859-1")))
                .hasMessageContaining("ISO-8859-1 lacks");
        run(WriteToFile.class, tags("filename", "a", "content", "b", "appendFile", "Y"));
        assertThat(folder.resolve("a")).hasContent("ab");
    }

    @Test
    void aFolderWithOnlyFoldersIsEmpty() throws IOException {
        create("in/sub/a");

        assertThat(run(FolderIsEmpty.class, tags("foldername", "in")).success()).isTrue();
        assertThat(run(FolderIsEmpty.class, tags("foldername", "in", "include_subfolders", "Y"))
                        .success())
                .isFalse();
    }

    @Test
    void foldersAreComparedByPlaceSizeOrBytes() throws IOException {
        create("1/x/a", "2/x/a", "3/y/a");
        String both = tags("filename1", "1", "filename2", "2", "include_subfolders", "Y");

        assertThat(run(CompareFolders.class, both + tags("compare_filesize", "Y"))
                        .success())
                .isTrue();
        assertThat(run(CompareFolders.class, both + tags("compare_filecontent", "Y"))
                        .success())
                .isFalse();
        assertThat(run(CompareFolders.class, tags("filename2", "3", "compareonly", "only_files") + both)
                        .success())
                .isFalse();
        assertThat(run(CompareFiles.class, tags("filename1", "1/x/a", "filename2", "2/x/a"))
                        .success())
                .isFalse();
    }

    @Test
    void aLockedFileFails() throws IOException {
        create("a");
        try (FileChannel channel = FileChannel.open(folder.resolve("a"), StandardOpenOption.WRITE);
                FileLock unused = channel.lock()) {
            assertThatThrownBy(() -> run(CheckFilesLocked.class, line("name", ".")))
                    .hasMessageContaining("is locked");
        }
        assertThat(run(CheckFilesLocked.class, line("name", ".")).success()).isTrue();
    }

    @Test
    void waitingEndsWithTheFileOrTheTime() throws IOException {
        create("a");

        assertThat(run(WaitForFile.class, tags("filename", "a", "add_filename_result", "Y"))
                        .files())
                .hasSize(1);
        assertThat(run(WaitForFile.class, tags("filename", "b", "maximum_timeout", 1))
                        .success())
                .isFalse();
    }
}
