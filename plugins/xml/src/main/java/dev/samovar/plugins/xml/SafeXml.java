package dev.samovar.plugins.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.library.files.Document;
import dev.samovar.library.files.FileFacts;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.XMLFilterImpl;

/** The JDK's parser, set so that a document cannot make it read another file or call a server. */
final class SafeXml {
    static final int MAX_DEPTH = 1000;

    private static final int PROLOG_BYTES = 200;

    private SafeXml() {}

    static XMLReader newReader() {
        return newReader(false);
    }

    /** @param validating whether a document is checked against the DTD or schema that it names, which must be local */
    static XMLReader newReader(boolean validating) {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setValidating(validating);
            XMLReader reader = factory.newSAXParser().getXMLReader();
            reader.setFeature("http://xml.org/sax/features/external-general-entities", false);
            reader.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            reader.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", validating);
            reader.setFeature("http://apache.org/xml/features/validation/schema", validating);
            reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, validating ? "file" : "");
            reader.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, validating ? "file" : "");
            reader.setProperty("jdk.xml.maxElementDepth", Integer.toString(MAX_DEPTH));
            return new Strict(reader);
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Turns what a parser would pass over in silence into errors. */
    private static final class Strict extends XMLFilterImpl {
        Strict(XMLReader parent) {
            super(parent);
        }

        @Override
        public void skippedEntity(String name) throws SAXException {
            if (!name.startsWith("%") && !name.equals("[dtd]")) {
                throw new SAXException("The entity &" + name + "; is defined outside the document, and is never read");
            }
        }

        @Override
        public @Nullable InputSource resolveEntity(String publicId, String systemId) {
            // Leaves it to the parser's own limits, whatever resolver a library has set.
            return null;
        }

        @Override
        public void setFeature(String name, boolean value)
                throws org.xml.sax.SAXNotRecognizedException, org.xml.sax.SAXNotSupportedException {
            if (!name.contains("external") && !name.endsWith("/validation")) {
                super.setFeature(name, value);
            }
        }

        @Override
        public void error(SAXParseException problem) throws SAXException {
            throw problem;
        }

        @Override
        public void fatalError(SAXParseException problem) throws SAXException {
            throw problem;
        }
    }

    /** Takes a document's content. */
    @FunctionalInterface
    interface Use<T> {
        T apply(InputSource source) throws IOException, SAXException;
    }

    /** Opens a document for the time of its use. {@code encoding} serves a file that does not state its own. */
    static <T> T read(Document document, String encoding, Use<T> use) throws IOException, SAXException {
        Path file = document.file();
        if (file == null) {
            return use.apply(new InputSource(new StringReader(withoutLead(document.text()))));
        }
        try (BufferedInputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 16)) {
            InputSource source = new InputSource(in);
            if (!encoding.isEmpty() && !statesEncoding(in)) {
                source.setCharacterStream(
                        new InputStreamReader(in, FileAccess.charset(encoding).newDecoder()));
            }
            source.setSystemId(FileFacts.isLocal(file) ? file.toUri().toString() : null);
            return use.apply(source);
        }
    }

    static String withoutLead(String text) {
        return (text.startsWith("\uFEFF") ? text.substring(1) : text).stripLeading();
    }

    /** Whether the stream starts with a byte order mark, or declares an encoding. */
    static boolean statesEncoding(BufferedInputStream in) throws IOException {
        in.mark(PROLOG_BYTES);
        String start = new String(in.readNBytes(PROLOG_BYTES), ISO_8859_1);
        in.reset();
        return start.matches("(?s)(\u00EF\u00BB\u00BF|\u00FE\u00FF|\u00FF\u00FE|<\\?xml[^>]*encoding).*");
    }

    static SamovarException malformed(String place, Exception cause) {
        String line = cause instanceof SAXParseException at ? ", line " + at.getLineNumber() : "";
        return new SamovarException(
                ErrorCode.MALFORMED_FILE, "Bad XML in " + place + line + ": " + cause.getMessage(), cause);
    }
}
