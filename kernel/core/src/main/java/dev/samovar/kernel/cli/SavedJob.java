package dev.samovar.kernel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Log;
import dev.samovar.kernel.resume.Bookmark;
import dev.samovar.kernel.resume.ResumeCodec;
import dev.samovar.kernel.resume.ResumePoint;
import dev.samovar.kernel.resume.Vault;
import dev.samovar.kernel.run.Outcome;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** The state of a job that has failed under {@code samovar run}, kept for the same command with {@code --resume}. */
final class SavedJob {
    private final Path state;
    private final Path file;
    private final byte[] command;

    /** It is saved under all that makes one command differ from another, so that each resumes only its own run. */
    SavedJob(Path state, String job, Options options) {
        Path folder = Path.of("").toAbsolutePath();
        List<Object> command = List.of(
                folder,
                job.replaceFirst("^\\./", ""),
                new TreeMap<>(RunCommand.parameters(options)),
                options.rest(),
                options.all("--env"));
        this.state = state;
        this.command = (command + "\0").getBytes(UTF_8);
        CRC32 name = new CRC32();
        name.update(this.command);
        this.file = state.resolve("resume").resolve(Long.toHexString(name.getValue()));
    }

    ResumePoint load() {
        try {
            byte[] saved = Files.exists(file) ? new Vault(state).open(Files.readAllBytes(file)) : new byte[0];
            if (!Arrays.equals(command, Arrays.copyOf(saved, command.length))) {
                throw new SamovarException(
                        ErrorCode.MISSING_FILE,
                        "There is nothing to resume: this job has not failed at an entry with these parameters, arguments and --env files, in this folder");
            }
            return ResumeCodec.decode(Arrays.copyOfRange(saved, command.length, saved.length));
        } catch (IOException e) {
            throw SamovarException.io("read " + file, e);
        }
    }

    /** A run that has not reached any entry leaves what was saved as it is. */
    void update(Bookmark bookmark, Outcome outcome, Log log) {
        try {
            if (outcome.stage() != Outcome.Stage.LOADING) {
                Files.deleteIfExists(file);
            }
            if (bookmark.failure().isPresent()) {
                ResumePoint point = bookmark.failure().get();
                byte[] encoded = ResumeCodec.encode(point);
                byte[] sealed = new Vault(state)
                        .seal(ByteBuffer.allocate(command.length + encoded.length)
                                .put(command)
                                .put(encoded)
                                .array());
                Path staged = Files.createTempFile(Files.createDirectories(file.getParent()), ".", "");
                Files.move(Files.write(staged, sealed), file, StandardCopyOption.ATOMIC_MOVE);
                log.basic("To go on from the entry [" + String.join("] > [", point.entries())
                        + "], repeat the command with --resume");
            }
        } catch (IOException e) {
            log.basic("The job cannot be resumed. "
                    + SamovarException.io("write " + file, e).getMessage());
        } catch (SamovarException e) {
            log.basic("The job cannot be resumed. " + e.getMessage());
        }
    }
}
