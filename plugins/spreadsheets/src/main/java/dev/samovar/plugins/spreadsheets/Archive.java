package dev.samovar.plugins.spreadsheets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The XML parts of a zipped workbook. The parser knows no entities, and a part may only expand so far. */
final class Archive implements Closeable {
    private static final int MAX_EXPANSION = 200;
    private static final long ALWAYS_ALLOWED = 64 << 20;
    private static final int MAX_TEXT = 1 << 20;

    private final ZipFile zip;
    private final long limit;
    private final XMLInputFactory factory = new InputFactoryImpl();

    @FunctionalInterface
    interface Part {
        void read(XMLStreamReader xml) throws XMLStreamException, IOException;
    }

    Archive(Path file) throws IOException {
        limit = Math.max(ALWAYS_ALLOWED, MAX_EXPANSION * Files.size(file));
        zip = new ZipFile(file.toFile(), ISO_8859_1);
        factory.setProperty(org.codehaus.stax2.XMLInputFactory2.P_LAZY_PARSING, false);
    }

    boolean has(String name) {
        return zip.getEntry(name) != null;
    }

    void read(String name, Part part) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new IOException("it is not a workbook: it has no " + name);
        }
        try (InputStream in = new Bounded(zip.getInputStream(entry))) {
            part.read(factory.createXMLStreamReader(in));
        } catch (XMLStreamException | NumberFormatException | java.time.DateTimeException e) {
            throw new IOException(
                    name + " in it is damaged: "
                            + String.valueOf(e.getMessage()).replaceAll("\\s+", " "),
                    e);
        }
    }

    /** Moves to the next start tag, and returns its name, or "" at the end. */
    static String nextTag(XMLStreamReader xml) throws XMLStreamException {
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamReader.START_ELEMENT) {
                return xml.getLocalName();
            }
        }
        return "";
    }

    /** An attribute in any namespace, or "". */
    static String attribute(XMLStreamReader xml, String name) {
        for (int i = 0, count = xml.getAttributeCount(); i < count; i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    static void skipElement(XMLStreamReader xml) throws XMLStreamException {
        ((org.codehaus.stax2.XMLStreamReader2) xml).skipElement();
    }

    static void requireCellSize(long characters) throws IOException {
        if (characters > MAX_TEXT) {
            throw new IOException("a cell has more than " + MAX_TEXT + " characters");
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private final class Bounded extends java.io.FilterInputStream {
        private long count;

        Bounded(InputStream in) {
            super(new BufferedInputStream(in, 1 << 16));
        }

        @Override
        public int read(byte[] into, int start, int length) throws IOException {
            int read = in.read(into, start, length);
            count += read;
            if (count > limit) {
                throw new IOException("it expands to more than " + MAX_EXPANSION + " times its size");
            }
            return read;
        }
    }
}
