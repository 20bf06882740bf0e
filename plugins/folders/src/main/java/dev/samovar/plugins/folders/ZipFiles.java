package dev.samovar.plugins.folders;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.RowText;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

@Step(id = "ZipFile", summary = "Packs the file that each row names into a zip file.")
public record ZipFiles(
        @Setting("sourcefilenamefield") String sourceField,
        @Setting("targetfilenamefield") String zipField,
        @Setting("keepsourcefolder") boolean keepsFolders,

        @Setting(value = "baseFolderField", help = "Names the folder that the paths in the zip start from.")
        String baseField,

        @Setting("operation_type") Afterwards afterwards,
        @Setting("movetofolderfield") String moveToField,

        @Setting(value = "overwritezipentry", help = "Adds to a zip that exists, instead of replacing it.")
        boolean updates,

        @Setting("createparentfolder") boolean createFolder,
        @Setting("addresultfilenames") boolean addToResult)
        implements TaskStep {

    enum Afterwards {
        @Codes(value = "", fallback = true)
        NOTHING,
        MOVE,
        DELETE
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    /** Each zip is written once for a batch of rows, and only then are its sources touched. */
    @Override
    public Task open(StepContext context) {
        Map<Path, Map<String, Path>> packed = new HashMap<>();
        RowText text = new RowText(context.conversions());
        return unused -> {
            for (Batch batch : context.input()) {
                Map<Path, Map<String, Path>> zips = new LinkedHashMap<>();
                Map<Path, Runnable> cleanUps = new LinkedHashMap<>();
                Rejects rejects = new Rejects();
                for (Row row : batch.rows()) {
                    try {
                        plan(text.of(row), context, packed, zips, cleanUps);
                    } catch (SamovarException e) {
                        if (!context.outputs().handlesErrors() || e.code() == ErrorCode.MISSING_FIELD) {
                            throw e;
                        }
                        rejects.add(row.index(), "ZipFile001", "", e.getMessage());
                    }
                }
                zips.forEach((zip, entries) -> {
                    write(zip, entries, Files.exists(zip) && (updates || packed.containsKey(zip)), context);
                    packed.computeIfAbsent(zip, first -> new HashMap<>()).putAll(entries);
                });
                cleanUps.values().forEach(Runnable::run);
                context.outputs().emit(batch, batch, rejects);
            }
        };
    }

    private void plan(
            RowText row,
            StepContext context,
            Map<Path, Map<String, Path>> packed,
            Map<Path, Map<String, Path>> zips,
            Map<Path, Runnable> cleanUps) {
        FileAccess files = context.files();
        Path source = files.resolve(row.required(sourceField));
        FileOperations.requireFile(source);
        Path zip = files.resolve(row.required(zipField));
        FileOperations.requireFolderOf(zip, createFolder);
        String entry = entryName(source, keepsFolders ? row.optional(baseField) : "", files);
        Path other = zips.getOrDefault(zip, Map.of())
                .getOrDefault(entry, packed.getOrDefault(zip, Map.of()).getOrDefault(entry, source));
        if (source.equals(zip)) {
            throw new SamovarException(ErrorCode.INVALID_DATA, zip + " cannot be packed into itself");
        }
        if (!other.equals(source)) {
            throw new SamovarException(
                    ErrorCode.INVALID_DATA, source + " and " + other + " would both be " + entry + " in " + zip);
        }
        if (afterwards == Afterwards.MOVE) {
            Path target = files.resolve(row.required(moveToField)).resolve(FileFacts.shortName(source));
            FileOperations.requireFolderOf(target, true);
            cleanUps.put(source, () -> FileOperations.move(files, source, target));
        } else if (afterwards == Afterwards.DELETE) {
            cleanUps.put(source, () -> FileOperations.delete(source));
        }
        zips.computeIfAbsent(zip, first -> new LinkedHashMap<>()).put(entry, source);
    }

    private String entryName(Path source, String baseName, FileAccess files) {
        if (!keepsFolders) {
            return FileFacts.shortName(source);
        }
        Path base = baseName.isEmpty() ? null : files.resolve(baseName);
        Path inside = base != null && source.startsWith(base)
                ? base.relativize(source)
                : source.subpath(0, source.getNameCount());
        return inside.toString().replace(File.separatorChar, '/');
    }

    private void write(Path zip, Map<String, Path> entries, boolean keepsOld, StepContext context) {
        FileOperations.write(context.files(), zip, bytes -> {
            try (ZipOutputStream out = new ZipOutputStream(bytes)) {
                if (keepsOld) {
                    copyOthers(zip, entries.keySet(), out);
                }
                for (Map.Entry<String, Path> file : entries.entrySet()) {
                    context.throwIfStopped();
                    ZipEntry entry = new ZipEntry(file.getKey());
                    entry.setTime(FileFacts.modified(file.getValue()).getTime());
                    out.putNextEntry(entry);
                    Files.copy(file.getValue(), out);
                }
            }
        });
        if (addToResult) {
            context.addResultFile(ResultFile.of(zip, context));
        }
    }

    private static void copyOthers(Path zip, Set<String> replaced, ZipOutputStream out) throws IOException {
        if (!FileFacts.isLocal(zip)) {
            throw new IOException("only a local zip file can be added to");
        }
        try (ZipFile old = new ZipFile(zip.toFile())) {
            for (ZipEntry entry : Collections.list(old.entries())) {
                if (!replaced.contains(entry.getName())) {
                    ZipEntry copy = new ZipEntry(entry.getName());
                    copy.setTime(entry.getTime());
                    out.putNextEntry(copy);
                    old.getInputStream(entry).transferTo(out);
                }
            }
        }
    }
}
