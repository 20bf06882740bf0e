package dev.samovar.kernel.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
    @TempDir
    Path folder;

    @Test
    void noNameLeadsOutside() throws IOException {
        Path inside = Files.createDirectories(folder.resolve("work/sub")).getParent();
        Path outside = Files.writeString(
                Files.createDirectories(folder.resolve("work2")).resolve("x.ktr"), "");
        Files.writeString(inside.resolve("sub/a.ktr"), "");
        Files.createSymbolicLink(inside.resolve("link.ktr"), outside);
        Files.createSymbolicLink(inside.resolve("linked"), outside.getParent());
        Files.createSymbolicLink(inside.resolve("dangling.ktr"), folder.resolve("new.ktr"));
        Workspace workspace = new Workspace(inside);

        for (String name : List.of(
                "../work2/x.ktr",
                "..\\work2\\x.ktr",
                outside.toString(),
                "link.ktr",
                "linked/x.ktr",
                "linked/new.ktr",
                "dangling.ktr")) {
            assertThatThrownBy(() -> workspace.resolve(name)).as(name).hasMessageContaining("outside the workspace");
        }
        assertThat(workspace.kettleFile(inside + "/sub/../sub/a.ktr"))
                .isEqualTo(inside.resolve("sub/a.ktr").toRealPath());
        assertThat(workspace.list()).extracting(Workspace.WorkspaceFile::path).containsExactly("sub/a.ktr");
    }

    @Test
    void aZipEntryStaysInItsFolder() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("fine.ktr"));
            zip.putNextEntry(new ZipEntry("../../escaped.ktr"));
        }
        Submissions submissions = new Submissions(folder.resolve("submissions"));

        assertThatThrownBy(() -> submissions.unpack(bytes.toByteArray(), Workspace::root))
                .hasMessageContaining("outside");
        assertThatThrownBy(() -> submissions.unpack(new byte[] {1, 2, 3}, Workspace::root))
                .hasMessageContaining("not a zip");
        assertThat(folder.resolve("escaped.ktr")).doesNotExist();
        assertThat(folder.resolve("submissions")).isEmptyDirectory();
    }

    @Test
    void aSubmissionStaysWhileTheHistoryHasARunOfIt() throws IOException {
        Submissions submissions = new Submissions(folder.toRealPath());
        Path used = submissions.create().root();
        Path unused = submissions.create().root();

        submissions.sweep(Instant.EPOCH, List.of());
        assertThat(unused).exists();
        submissions.sweep(Instant.MAX, List.of(used.resolve("sub/job.kjb")));
        assertThat(used).exists();
        assertThat(unused).doesNotExist();
    }
}
