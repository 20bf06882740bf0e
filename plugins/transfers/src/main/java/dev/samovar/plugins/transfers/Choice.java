package dev.samovar.plugins.transfers;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileSelector;
import dev.samovar.library.files.RowText;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Chooses the files of a remote folder by a wildcard, or else by the names in the first field of the result rows. */
record Choice(
        @Setting(value = "wildcard", expand = Expand.VARIABLES)
        String wildcard,

        @Setting(value = "copyprevious", help = "The result rows name the files.")
        boolean fromRows) {

    static List<String> names(Result previous, Environment environment) {
        return previous.rows().stream()
                .map(row -> RowText.at(row, 0, environment))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    List<Path> find(Path folder, Result previous, Environment environment) {
        Set<String> named = new HashSet<>(fromRows ? names(previous, environment) : List.of());
        return FileSelector.files(fromRows ? "" : wildcard, "", false).find(folder).stream()
                .filter(file -> !fromRows || named.contains(FileFacts.shortName(file)))
                .toList();
    }
}
