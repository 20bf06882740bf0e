package dev.samovar.api.run;

import java.nio.file.Path;
import java.time.Instant;

/**
 * A file that a step or entry has put in the result.
 *
 * @param origin the step or entry
 * @param originFile the name of its transformation or job
 */
public record ResultFile(Path path, Kind kind, String origin, String originFile, String comment, Instant time) {
    public enum Kind {
        GENERAL,
        LOG,
        ERRORLINE,
        ERROR,
        WARNING
    }

    /** A general file, added now by this step or entry. */
    public static ResultFile of(Path path, Environment origin) {
        return new ResultFile(
                path, Kind.GENERAL, origin.name(), origin.execution().file().name(), "", Instant.now());
    }

    public ResultFile withKind(Kind kind) {
        return new ResultFile(path, kind, origin, originFile, comment, time);
    }

    public ResultFile withComment(String comment) {
        return new ResultFile(path, kind, origin, originFile, comment, time);
    }
}
