package dev.samovar.plugins.fileentries;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.FileSelector;
import dev.samovar.library.files.NameStamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;

@JobEntry(id = "UNZIP", summary = "Unpacks a zip file, or those in a folder that match a wildcard.")
public record Unzip(
        @Setting(".") Source source,

        @Setting(
                value = "isfromprevious",
                help = "Takes the source and its wildcard from the first two fields of the result rows.")
        boolean fromRows,

        @Setting(value = "targetdirectory", expand = Expand.DEFINED_VARIABLES)
        String targetFolder,

        @Setting("createfolder") boolean createsFolder,

        @Setting(value = "rootzip", help = "Unpacks into a sub-folder with the name of the zip file.")
        boolean ownFolder,

        @Setting(value = "wildcard", expand = Expand.VARIABLES)
        String wildcard,

        @Setting(value = "wildcardexclude", expand = Expand.VARIABLES)
        String exclusion,

        @Setting(".") NameStamp stamp,

        @Setting(value = "addOriginalTimestamp", help = "Stamps a name with the entry's time, and not the current one.")
        boolean stampsOriginalTime,

        @Setting("setOriginalModificationDate") boolean keepsTime,
        @Setting("iffileexists") IfExists ifExists,
        @Setting(".") Afterwards afterwards,
        @Setting("addfiletoresult") boolean addsToResult,
        @Setting(".") SuccessRule rule)
        implements EntryDefinition {

    private static final String LIMIT_VARIABLE = "SAMOVAR_UNZIP_LIMIT_MB";
    private static final String DEFAULT_LIMIT = "10240";

    public record Source(
            @Setting("zipfilename") String name,
            @Setting("wildcardSource") String wildcard) {}

    /** The sizes compare the entry with the existing file. */
    public enum IfExists {
        @Codes(value = "SKIP", fallback = true)
        SKIP,
        OVERWRITE,
        UNIQ,
        FAIL,
        OVERWRITE_DIFF_SIZE,
        OVERWRITE_EQUAL_SIZE,
        OVERWRITE_ZIP_BIG,
        OVERWRITE_ZIP_BIG_EQUAL,
        @Codes("OVERWRITE_ZIP_BIG_SMALL")
        OVERWRITE_ZIP_SMALL,
        @Codes("OVERWRITE_ZIP_BIG_SMALL_EQUAL")
        OVERWRITE_ZIP_SMALL_EQUAL
    }

    @Override
    public void review(Review review) {
        if (!wildcard.isEmpty() || !exclusion.isEmpty()) {
            review.differs(
                    "Kettle matches the wildcards against a file's full path only. Here its short name matches too");
        }
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        List<Source> sources = fromRows
                ? ResultRows.read(
                        previous,
                        context,
                        texts -> new Source(texts.get(0), texts.get(1)),
                        "zip file or folder",
                        "wildcard")
                : List.of(source);
        if (sources.isEmpty()) {
            throw new SamovarException(ErrorCode.MISSING_FILE, "There is no result row to name a zip file");
        }
        Path folder = Places.folder(context.files().resolve(targetFolder), createsFolder);
        afterwards.prepare(context);
        Tally tally = new Tally(context, rule);
        for (Source next : sources) {
            tally.attempt(() -> {
                Path named = afterwards.source(next.name(), context);
                Wildcard chosen =
                        new Wildcard(Files.isDirectory(named) ? afterwards.wildcard(next.wildcard(), context) : "");
                for (Path zip : FileSelector.files("", "", false).select(named)) {
                    if (chosen.includes(Wildcard.spellings(zip))) {
                        tally.attempt(() -> unpack(zip, folder, tally, context));
                    }
                }
            });
        }
        return tally.result(previous, Counter.WRITTEN);
    }

    private void unpack(Path zip, Path folder, Tally tally, EntryContext context) {
        try (Archive archive = new Archive(zip)) {
            String stem = FileFacts.shortName(zip).replaceFirst("(?<=[^.])\\.[^.]*$", "");
            Path root = ownFolder ? Places.folder(folder.resolve(stem), true) : folder;
            // All is checked first, so that a refused zip file leaves nothing behind.
            for (Map.Entry<ZipEntry, Path> planned :
                    plan(zip, archive, root, context).entrySet()) {
                ZipEntry entry = planned.getKey();
                Path target = planned.getValue();
                if (entry.isDirectory()) {
                    Places.folder(target, true);
                    continue;
                }
                FileOperations.requireFolderOf(target, true);
                FileOperations.write(context.files(), target, out -> archive.copy(entry, out, context));
                if (keepsTime) {
                    Files.setLastModifiedTime(target, entry.getLastModifiedTime());
                }
                if (addsToResult) {
                    tally.addToResult(target);
                }
            }
        } catch (IOException e) {
            throw SamovarException.io("unpack " + zip, e);
        }
        afterwards.apply(zip, requireNonNull(zip.getParent()), context);
        tally.done("Unpacked " + zip);
    }

    private Map<ZipEntry, Path> plan(Path zip, Archive archive, Path root, Environment environment) throws IOException {
        Wildcard included = new Wildcard(wildcard);
        Wildcard excluded = new Wildcard(exclusion);
        Path realRoot = root.toRealPath();
        long room = limitInBytes(environment.variables());
        Map<ZipEntry, Path> plan = new LinkedHashMap<>();
        for (ZipEntry entry : archive.entries()) {
            String name = entry.getName().replace('\\', '/').replaceFirst("^/+", "");
            Path target = root.resolve(name).normalize();
            if (!entry.isDirectory() && !target.equals(root)) {
                target = Stamps.add(target, stamp, true, stampsOriginalTime ? new Date(entry.getTime()) : new Date());
            }
            if (!target.startsWith(root)
                    || !nearestExisting(target).toRealPath().startsWith(realRoot)) {
                throw new SamovarException(
                        ErrorCode.MALFORMED_FILE,
                        zip + " is not unpacked, because its entry '" + name + "' leads out of " + root);
            }
            String[] spellings = {
                name.substring(name.lastIndexOf('/') + 1), name, "zip:" + FileAccess.url(zip) + "!/" + name
            };
            if (entry.isDirectory()
                    || (included.includes(spellings) && !excluded.excludes(spellings) && isWanted(entry, target))) {
                boolean renames = ifExists == IfExists.UNIQ && Files.isRegularFile(target);
                plan.put(entry, renames ? Stamps.unused(target, "yyyyMMdd_HHmmssSSS", true) : target);
                room -= entry.getSize();
            }
            if (room < 0 || entry.getSize() < 0) {
                throw new SamovarException(
                        ErrorCode.LIMIT,
                        zip + " is not unpacked, because it holds more than "
                                + environment.variables().get(LIMIT_VARIABLE, DEFAULT_LIMIT) + " MB. Set "
                                + LIMIT_VARIABLE + " to allow more");
            }
        }
        return plan;
    }

    private static Path nearestExisting(Path path) {
        Path existing = path;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = requireNonNull(existing.getParent());
        }
        return existing;
    }

    private boolean isWanted(ZipEntry entry, Path target) {
        if (!Files.exists(target)) {
            return true;
        }
        int larger = Long.compare(entry.getSize(), FileFacts.size(target));
        return switch (ifExists) {
            case SKIP -> false;
            case OVERWRITE, UNIQ -> true;
            case FAIL ->
                throw new SamovarException(
                        ErrorCode.IO, "Cannot unpack '" + entry.getName() + "': " + target + " exists");
            case OVERWRITE_DIFF_SIZE -> larger != 0;
            case OVERWRITE_EQUAL_SIZE -> larger == 0;
            case OVERWRITE_ZIP_BIG -> larger > 0;
            case OVERWRITE_ZIP_BIG_EQUAL -> larger >= 0;
            case OVERWRITE_ZIP_SMALL -> larger < 0;
            case OVERWRITE_ZIP_SMALL_EQUAL -> larger <= 0;
        };
    }

    private static long limitInBytes(Variables variables) {
        try {
            return (long) Integer.parseInt(
                            variables.get(LIMIT_VARIABLE, DEFAULT_LIMIT).strip())
                    << 20;
        } catch (NumberFormatException e) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING, LIMIT_VARIABLE + " must be a whole number of megabytes", e);
        }
    }
}
