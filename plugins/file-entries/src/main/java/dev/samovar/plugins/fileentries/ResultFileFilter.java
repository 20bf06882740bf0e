package dev.samovar.plugins.fileentries;

import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileSelector;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Which of the result files an entry works on. Bind it to ".". */
@NoEffect(value = "foldername", because = "Kettle never reads it")
public record ResultFileFilter(
        @Setting("specify_wildcard") boolean usesWildcards,
        @Setting("wildcard") String wildcard,

        @Setting(value = "wildcardexclude", expand = Expand.VARIABLES)
        String exclusion) {

    /** {@code removes} says whether the chosen files are to be deleted or moved. */
    Predicate<Path> test(boolean removes, Environment environment) {
        if (!usesWildcards) {
            return file -> true;
        }
        FileSelector selector = FileSelector.files(
                removes
                        ? Removal.wildcard(wildcard, environment)
                        : environment.variables().expand(wildcard),
                exclusion,
                false);
        return file -> selector.matches(FileFacts.shortName(file));
    }
}
