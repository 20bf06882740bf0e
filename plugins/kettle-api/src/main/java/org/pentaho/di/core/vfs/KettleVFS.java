package org.pentaho.di.core.vfs;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.library.kettle.UserCodeScope;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.vfs2.FileObject;
import org.apache.commons.vfs2.FileSystemException;
import org.apache.commons.vfs2.cache.NullFilesCache;
import org.apache.commons.vfs2.impl.DefaultFileSystemManager;
import org.apache.commons.vfs2.provider.local.DefaultLocalFileProvider;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleFileException;
import org.pentaho.di.core.variables.VariableSpace;

/** Files by the names in Kettle's files. Streams serve any scheme that a plugin provides; file objects are local. */
public class KettleVFS {
    private KettleVFS() {}

    public static KettleVFS getInstance() {
        return new KettleVFS();
    }

    public static FileObject getFileObject(String name) throws KettleFileException {
        Path path = resolve(name);
        if (!path.getFileSystem().equals(java.nio.file.FileSystems.getDefault())) {
            throw new KettleFileException(
                    "KettleVFS.getFileObject serves only local files. Use getInputStream or getOutputStream");
        }
        return fileObjectOf(path);
    }

    public static FileObject getFileObject(String name, @Nullable VariableSpace space) throws KettleFileException {
        return getFileObject(name);
    }

    public static FileObject fileObjectOf(Path path) {
        try {
            // Without a cache, a manager starts no thread and holds nothing that needs closing.
            DefaultFileSystemManager manager = new DefaultFileSystemManager();
            manager.setFilesCache(new NullFilesCache());
            manager.addProvider("file", new DefaultLocalFileProvider());
            manager.init();
            return manager.toFileObject(path.toFile());
        } catch (FileSystemException e) {
            throw SamovarException.io("open " + path, e);
        }
    }

    public static Path pathOf(FileObject file) {
        try {
            return resolve(file.getName().getRootURI()
                    + file.getName().getPathDecoded().substring(1));
        } catch (FileSystemException e) {
            throw SamovarException.io("open " + file, e);
        }
    }

    public static String getFilename(FileObject file) {
        return pathOf(file).toString();
    }

    public static boolean fileExists(String name) throws KettleFileException {
        return Files.exists(resolve(name));
    }

    public static InputStream getInputStream(FileObject file) throws FileSystemException {
        return file.getContent().getInputStream();
    }

    public static InputStream getInputStream(String name) throws KettleFileException {
        try {
            return Files.newInputStream(resolve(name));
        } catch (IOException e) {
            throw new KettleFileException(SamovarException.io("read " + resolve(name), e));
        }
    }

    public static OutputStream getOutputStream(FileObject file, boolean append) throws IOException {
        return file.getContent().getOutputStream(append);
    }

    public static OutputStream getOutputStream(String name, boolean append) throws KettleFileException {
        try {
            return Files.newOutputStream(
                    resolve(name),
                    StandardOpenOption.CREATE,
                    append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
        } catch (IOException e) {
            throw new KettleFileException(SamovarException.io("write " + resolve(name), e));
        }
    }

    public static String getTextFileContent(String name, String encoding) throws KettleFileException {
        try {
            return Files.readString(resolve(name), FileAccess.charset(encoding));
        } catch (IOException e) {
            throw new KettleFileException(SamovarException.io("read " + resolve(name), e));
        }
    }

    private static Path resolve(String name) {
        return UserCodeScope.environment().files().resolve(name);
    }
}
