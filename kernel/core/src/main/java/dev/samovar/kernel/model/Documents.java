package dev.samovar.kernel.model;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import dev.samovar.kernel.catalog.Cache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;

/** Reads Kettle's files, and parses each again only when it has changed. Thread-safe. */
public final class Documents {
    private final Cache cache = new Cache(512);

    public KettleFile kettleFile(Path path) {
        return cache.get(version(path), KettleFile.class, () -> new KettleFile(path, XmlReader.read(path)));
    }

    public Element xml(Path path) {
        return cache.get(version(path), Element.class, () -> XmlReader.read(path));
    }

    private static Object version(Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return Arrays.asList(path, attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
        } catch (IOException e) {
            throw SamovarException.io("read " + path, e);
        }
    }
}
