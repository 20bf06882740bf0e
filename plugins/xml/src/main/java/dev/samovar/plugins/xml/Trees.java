package dev.samovar.plugins.xml;

import dev.samovar.library.files.Document;
import java.io.IOException;
import org.dom4j.DocumentException;
import org.dom4j.ElementHandler;
import org.dom4j.io.SAXReader;
import org.xml.sax.SAXException;

/** Reads documents into trees. Not thread-safe. */
final class Trees {
    private final SAXReader reader;
    private final String encoding;

    Trees(boolean validating, boolean skipsComments, String encoding) {
        this.encoding = encoding;
        reader = new SAXReader(SafeXml.newReader(validating), validating);
        reader.setIgnoreComments(skipsComments);
        reader.setMergeAdjacentText(true);
    }

    /** Shows the handler each element as it is read. */
    void watch(ElementHandler handler) {
        reader.setDefaultHandler(handler);
    }

    org.dom4j.Document read(Document document) throws IOException {
        try {
            return SafeXml.read(document, encoding, source -> {
                try {
                    return reader.read(source);
                } catch (DocumentException e) {
                    if (e.getCause() instanceof RuntimeException failure) {
                        throw failure;
                    }
                    throw e.getCause() instanceof SAXException failure ? failure : new SAXException(e.getMessage(), e);
                }
            });
        } catch (SAXException e) {
            throw SafeXml.malformed(document.place(), e);
        }
    }
}
