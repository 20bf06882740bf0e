package dev.samovar.plugins.fileentries;

import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.NameStamp;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Date;

/** Dates and times in the names that job entries give to files. Unlike a step's, their time has milliseconds. */
final class Stamps {
    private Stamps() {}

    static Path add(Path file, NameStamp stamp, boolean beforeExtension, Date time) {
        boolean standardTime =
                stamp.time() && (!stamp.ownFormat() || stamp.format().isEmpty());
        NameStamp precise = standardTime ? pattern((stamp.date() ? "_yyyyMMdd" : "") + "_HHmmssSSS") : stamp;
        String name = FileFacts.shortName(file);
        return file.resolveSibling(beforeExtension ? precise.insertInto(name, time) : name + precise.text(time));
    }

    /** A name beside the file that nothing has, made with the current time in this pattern. */
    static Path unused(Path file, String pattern, boolean beforeExtension) {
        for (long time = System.currentTimeMillis(); ; time++) {
            Path candidate = add(file, pattern(pattern), beforeExtension, new Date(time));
            if (!Files.exists(candidate, LinkOption.NOFOLLOW_LINKS)) {
                return candidate;
            }
        }
    }

    private static NameStamp pattern(String pattern) {
        return new NameStamp(false, false, true, pattern);
    }
}
