package dev.samovar.plugins.transfers;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.RunContext;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.store.Store;
import dev.samovar.library.files.store.StoreFileSystem;
import java.nio.file.Files;
import java.nio.file.Path;

/** A server's files. A failure to reach it is unchecked, or {@link Files#exists} would take it for a missing file. */
interface RemoteStore extends Store {
    /** The folder that the login starts in. */
    String home();

    /** What stands before a path in messages. */
    String prefix();

    /** The server's files, for as long as the step or entry runs. The path is that of the login's folder. */
    static Path connect(RemoteStore store, RunContext context) {
        StoreFileSystem files = context.own(new StoreFileSystem(store.prefix(), store));
        context.onStop(store::abort);
        return files.getPath(store.home());
    }

    /** Breaks off what is under way. */
    void abort();

    /** A folder on the server, which must exist unless it is to be created. */
    static Path folder(Path start, String name, boolean create) {
        Path folder = start.resolve(name.replace('\\', '/')).normalize();
        if (!create && !Files.isDirectory(folder)) {
            throw new SamovarException(ErrorCode.MISSING_FILE, "The folder " + folder + " does not exist");
        }
        FileOperations.requireFolderOf(folder.resolve("file"), true);
        return folder;
    }
}
