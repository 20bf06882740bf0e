package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileSelector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;

@JobEntry(
        id = "FOLDERS_COMPARE",
        summary = "Is true if two folders hold the same names and, on request, sizes or bytes.")
public record CompareFolders(
        @Setting(value = "filename1", expand = Expand.VARIABLES)
        String firstName,

        @Setting(value = "filename2", expand = Expand.VARIABLES)
        String secondName,

        @Setting("include_subfolders") boolean subfolders,
        @Setting(value = "compareonly", byDefault = "all") Scope scope,

        @Setting(value = "wildcard", expand = Expand.VARIABLES, help = "Counts only with \"specify\".")
        String wildcard,

        @Setting("compare_filesize") boolean comparesSizes,
        @Setting("compare_filecontent") boolean comparesBytes)
        implements EntryDefinition {

    public enum Scope {
        ALL,
        ONLY_FILES,
        ONLY_FOLDERS,
        SPECIFY
    }

    @Override
    public void review(Review review) {
        if (subfolders) {
            review.differs(
                    "Kettle pairs files by their short names, wherever they are. Here they are paired by their places");
        }
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        Path first = Places.existing(context.files().resolve(firstName));
        Path second = Places.existing(context.files().resolve(secondName));
        if (!Files.isDirectory(first) || !Files.isDirectory(second)) {
            return previous.withSuccess(
                    Files.isDirectory(first) == Files.isDirectory(second) && Places.haveEqualBytes(first, second));
        }
        FileSelector selector = new FileSelector(
                scope == Scope.SPECIFY ? wildcard : "",
                "",
                subfolders,
                switch (scope) {
                    case ONLY_FILES -> FileSelector.Kind.FILES;
                    case ONLY_FOLDERS -> FileSelector.Kind.FOLDERS;
                    case ALL, SPECIFY -> FileSelector.Kind.FILES_AND_FOLDERS;
                });
        Set<Path> unmatched = new TreeSet<>(selector.find(second));
        for (Path path : selector.find(first)) {
            context.throwIfStopped();
            Path twin = Places.rebase(path, first, second);
            if (!unmatched.remove(twin) || !areAlike(path, twin)) {
                context.log().basic(path + " has no equal in " + second);
                return previous.withSuccess(false);
            }
        }
        unmatched.stream().findFirst().ifPresent(path -> context.log().basic(path + " has no equal in " + first));
        return previous.withSuccess(unmatched.isEmpty());
    }

    private boolean areAlike(Path first, Path second) {
        if (Files.isDirectory(first) || Files.isDirectory(second)) {
            return Files.isDirectory(first) == Files.isDirectory(second);
        }
        return comparesBytes
                ? Places.haveEqualBytes(first, second)
                : !comparesSizes || FileFacts.size(first) == FileFacts.size(second);
    }
}
