package dev.samovar.plugins.fileentries;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import java.nio.file.Path;

/** What Zip and Unzip do with their sources when all went well. Bind it to ".". */
public record Afterwards(
        @Setting({"afterzip", "afterunzip"}) Action action,
        @Setting("movetodirectory") String folder,

        @Setting({"createMoveToDirectory", "create_move_to_directory"})
        boolean createsFolder) {

    public enum Action {
        @Codes(value = "0", fallback = true)
        KEEP,
        @Codes("1")
        DELETE,
        @Codes("2")
        MOVE
    }

    /** Fails before any work is done if the sources could not be moved. */
    void prepare(Environment environment) {
        if (action == Action.MOVE) {
            Places.folder(Places.output(folder, environment), createsFolder);
        }
    }

    /** The path of a source, guarded if it is to be removed. */
    Path source(String name, Environment environment) {
        return Places.existing(
                action == Action.KEEP
                        ? environment.files().resolve(environment.variables().expand(name))
                        : Removal.path(name, environment));
    }

    String wildcard(String wildcard, Environment environment) {
        return action == Action.KEEP
                ? environment.variables().expand(wildcard)
                : Removal.wildcard(wildcard, environment);
    }

    /** A moved file keeps its place below {@code base}. */
    void apply(Path file, Path base, Environment environment) {
        if (action == Action.DELETE) {
            FileOperations.delete(file);
        } else if (action == Action.MOVE) {
            Path target = Places.rebase(file, base, Places.output(folder, environment));
            FileOperations.requireFolderOf(target, true);
            FileOperations.move(environment.files(), file, target);
            Path left = requireNonNull(file.getParent());
            if (!left.equals(base)) {
                Places.deleteIfEmpty(left);
            }
        }
    }
}
