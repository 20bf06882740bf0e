package dev.samovar.plugins.fileentries;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.FileSelector;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

@JobEntry(id = "DOS_UNIX_CONVERTER", summary = "Changes the line ends of text files between DOS and Unix.")
public record ConvertLineEnds(
        @Setting("fields/field") List<Line> table,

        @Setting(
                value = "arg_from_previous",
                help = "Takes name, wildcard and direction from the first three fields of the result rows.")
        boolean fromRows,

        @Setting("include_subfolders") boolean subfolders,

        @Setting(value = "resultfilenames", byDefault = "nothing")
        Listed listed,

        @Setting(".") SuccessRule rule)
        implements EntryDefinition {

    private static final int BUFFER = 1 << 16;

    public record Line(
            @Setting(value = "source_filefolder", expand = Expand.VARIABLES)
            String name,

            @Setting(value = "wildcard", expand = Expand.VARIABLES)
            String wildcard,

            @Setting(
                    value = "ConversionType",
                    help = "dostounix, unixtodos, or guess for the opposite of what the file has.")
            String direction) {}

    public enum Listed {
        NOTHING,
        ALL_FILENAMES,
        ONLY_PROCESSED_FILENAMES,
        ONLY_ERROR_FILENAMES
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        List<Line> lines = fromRows
                ? ResultRows.read(
                        previous,
                        context,
                        texts -> new Line(texts.get(0), texts.get(1), texts.get(2)),
                        "file or folder",
                        "wildcard",
                        "direction")
                : table;
        Tally tally = new Tally(context, rule);
        for (Line line : lines) {
            tally.attempt(() -> {
                Path named = Places.existing(context.files().resolve(line.name()));
                Wildcard wildcard = new Wildcard(Files.isDirectory(named) ? line.wildcard() : "");
                for (Path file : FileSelector.files("", "", subfolders).select(named)) {
                    if (wildcard.includes(Wildcard.spellings(file))) {
                        tally.attempt(() -> convertAndList(file, line.direction(), tally, context));
                    }
                }
            });
        }
        Result result = tally.result(previous, Counter.WRITTEN);
        return result.with(Counter.REJECTED, result.errors())
                .with(Counter.ERRORS, result.success() ? 0 : result.errors());
    }

    private void convertAndList(Path file, String direction, Tally tally, EntryContext context) {
        Listed outcome = Listed.ONLY_ERROR_FILENAMES;
        try {
            boolean toDos = direction.equalsIgnoreCase("unixtodos")
                    || (!direction.equalsIgnoreCase("dostounix") && hasUnixLineEnd(file));
            FileOperations.write(context.files(), file, out -> convert(file, toDos, out));
            tally.done("Converted " + file);
            outcome = Listed.ONLY_PROCESSED_FILENAMES;
        } finally {
            if (listed == Listed.ALL_FILENAMES || listed == outcome) {
                tally.addToResult(file);
            }
        }
    }

    private static boolean hasUnixLineEnd(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = new byte[BUFFER];
            byte before = 0;
            for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
                for (int i = 0; i < count; before = bytes[i++]) {
                    if (bytes[i] == '\n' && before != '\r') {
                        return true;
                    }
                }
            }
            return false;
        } catch (IOException e) {
            throw SamovarException.io("read " + file, e);
        }
    }

    /** A carriage return is held back until the next byte shows whether it is part of a line end. */
    private static void convert(Path file, boolean toDos, OutputStream out) throws IOException {
        byte[] bytes = new byte[BUFFER];
        byte[] converted = new byte[2 * BUFFER + 1];
        boolean heldBack = false;
        try (InputStream in = Files.newInputStream(file)) {
            for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
                int length = 0;
                for (int i = 0; i < count; i++) {
                    byte next = bytes[i];
                    if (next == 0) {
                        throw new SamovarException(
                                ErrorCode.MALFORMED_FILE,
                                file + " is left as it is, because it is binary or in UTF-16");
                    }
                    if (next == '\n' ? toDos : heldBack) {
                        converted[length++] = '\r';
                    }
                    heldBack = next == '\r';
                    if (!heldBack) {
                        converted[length++] = next;
                    }
                }
                out.write(converted, 0, length);
            }
        }
        if (heldBack) {
            out.write('\r');
        }
    }
}
