package dev.samovar.plugins.fileentries;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.FileSelector;
import dev.samovar.library.files.NameStamp;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

@JobEntry(id = "ZIP_FILE", summary = "Packs a file, or those in a folder that match a wildcard, into a zip file.")
public record Zip(
        @Setting(".") Order order,

        @Setting(
                value = "isfromprevious",
                help = "Takes source, wildcard, exclusion and zip file from the first four fields of the result rows.")
        boolean fromRows,

        @Setting("include_subfolders") boolean subfolders,
        @Setting(".") NameStamp stamp,
        @Setting("createparentfolder") boolean createsFolder,
        @Setting("compressionrate") Level level,
        @Setting("ifzipfileexists") IfExists ifExists,

        @Setting(
                value = "stored_source_path_depth",
                expand = Expand.VARIABLES,
                help = "How many names of its path a single file from the result rows keeps; 0 is all.")
        String depth,

        @Setting(".") Afterwards afterwards,
        @Setting("addfiletoresult") boolean addsToResult)
        implements EntryDefinition {

    public record Order(
            @Setting("sourcedirectory") String source,
            @Setting("wildcard") String wildcard,

            @Setting(value = "wildcardexclude", expand = Expand.VARIABLES)
            String exclusion,

            @Setting("zipfilename") String zipName) {}

    public enum Level {
        @Codes("0")
        NONE(Deflater.NO_COMPRESSION),
        @Codes(value = "1", fallback = true)
        NORMAL(Deflater.DEFAULT_COMPRESSION),
        @Codes("2")
        SMALLEST(Deflater.BEST_COMPRESSION),
        @Codes("3")
        FASTEST(Deflater.BEST_SPEED);

        private final int deflation;

        Level(int deflation) {
            this.deflation = deflation;
        }
    }

    public enum IfExists {
        @Codes(value = "-1", fallback = true)
        REPLACE,
        @Codes("0")
        UNIQUE_NAME,
        @Codes("1")
        APPEND,
        @Codes("2")
        DO_NOTHING,
        @Codes("3")
        FAIL
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        afterwards.prepare(context);
        List<Order> orders = fromRows
                ? ResultRows.read(
                        previous,
                        context,
                        texts -> new Order(texts.get(0), texts.get(1), texts.get(2), texts.get(3)),
                        "source",
                        "wildcard",
                        "exclusion",
                        "zip file")
                : List.of(order);
        List<ResultFile> made = new ArrayList<>();
        for (Order next : orders) {
            Path named = Places.output(next.zipName(), context);
            made.add(ResultFile.of(
                    pack(next, fromRows ? named : Stamps.add(named, stamp, true, new Date()), context), context));
        }
        return previous.withSuccess(true).plusFiles(addsToResult ? made : List.of());
    }

    private Path pack(Order next, Path named, EntryContext context) {
        Path source = afterwards.source(next.source(), context);
        IfExists choice = Files.exists(named) ? ifExists : IfExists.REPLACE;
        if (choice == IfExists.FAIL) {
            throw new SamovarException(ErrorCode.IO, "The zip file " + named + " exists already");
        }
        if (choice == IfExists.DO_NOTHING) {
            context.log().basic("Nothing is packed, because " + named + " exists");
            return named;
        }
        Path target = choice == IfExists.UNIQUE_NAME ? Stamps.unused(named, "_yyyyMMdd_HHmmssSSS", true) : named;
        boolean isFolder = Files.isDirectory(source);
        Path base = isFolder ? source : requireNonNull(source.getParent());
        List<Path> files = isFolder ? choose(next, source, named, context) : List.of(source);
        FileOperations.requireFolderOf(target, createsFolder);
        FileOperations.write(context.files(), target, bytes -> {
            try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
                zip.setLevel(level.deflation);
                if (choice == IfExists.APPEND) {
                    copyEntries(target, zip, context);
                }
                for (Path file : files) {
                    context.throwIfStopped();
                    add(file, (fromRows && !isFolder ? lastNames(file) : base.relativize(file)).toString(), zip);
                }
            }
        });
        context.log().basic("Packed " + files.size() + " file(s) into " + target);
        files.stream()
                .filter(file -> !Places.isSame(file, target))
                .forEach(file -> afterwards.apply(file, base, context));
        return target;
    }

    private List<Path> choose(Order next, Path folder, Path zipFile, Environment environment) {
        Wildcard exclusion = new Wildcard(next.exclusion());
        FileSelector selector = FileSelector.files(afterwards.wildcard(next.wildcard(), environment), "", subfolders);
        List<Path> chosen = new ArrayList<>(selector.find(folder));
        chosen.removeIf(file -> file.equals(zipFile)
                || (subfolders
                        ? exclusion.excludes(Wildcard.spellings(file))
                        : exclusion.excludes(FileFacts.shortName(file))));
        // As in Kettle, a flat folder that has only other files gives an empty zip file.
        if (chosen.isEmpty()
                && (subfolders || FileSelector.files("", "", false).find(folder).isEmpty())) {
            throw new SamovarException(ErrorCode.MISSING_FILE, "There is no file to pack in " + folder);
        }
        return chosen;
    }

    /** Spoon saves the depth with an example behind it: "2 : transfer/input.txt". */
    private Path lastNames(Path file) {
        Matcher number = Pattern.compile("^\\d{1,4}").matcher(depth);
        int wanted = number.find() ? Integer.parseInt(number.group()) : 1;
        int count = file.getNameCount();
        return file.subpath(wanted == 0 ? 0 : Math.max(0, count - wanted), count);
    }

    private static void add(Path file, String name, ZipOutputStream zip) throws IOException {
        ZipEntry entry = new ZipEntry(name.replace(File.separatorChar, '/'));
        entry.setTime(FileFacts.modified(file).getTime());
        zip.putNextEntry(entry);
        Files.copy(file, zip);
    }

    private static void copyEntries(Path existing, ZipOutputStream zip, RunContext context) throws IOException {
        try (Archive archive = new Archive(existing)) {
            for (ZipEntry old : archive.entries()) {
                ZipEntry entry = new ZipEntry(old.getName());
                entry.setTime(old.getTime());
                zip.putNextEntry(entry);
                archive.copy(old, zip, context);
            }
        }
    }
}
