package dev.samovar.api.xml;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads Kettle's XML into {@link Element}s, with namespaces, DTDs and external entities off. */
public final class XmlReader {
    public static final int MAX_DEPTH = 200;
    public static final int MAX_BYTES = 64 << 20;

    private XmlReader() {}

    public static Element read(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new SamovarException(
                        ErrorCode.LIMIT, file + " is larger than the limit of " + (MAX_BYTES >> 20) + " MB");
            }
            byte[] bytes = Files.readAllBytes(file);
            return document(factory().createXMLStreamReader(new ByteArrayInputStream(bytes)), file.toString());
        } catch (IOException e) {
            throw SamovarException.io("read " + file, e);
        } catch (XMLStreamException e) {
            throw malformed(file.toString(), e);
        }
    }

    public static Element parse(String xml) {
        try {
            return document(factory().createXMLStreamReader(new StringReader(xml)), "The text");
        } catch (XMLStreamException e) {
            throw malformed("The text", e);
        }
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        // Spoon 5 to 7 write all punctuation as character references, which Java 24 and later count against a limit.
        factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.maxElementDepth", "0");
        return factory;
    }

    private static Element document(XMLStreamReader reader, String source) throws XMLStreamException {
        while (reader.getEventType() != XMLStreamConstants.START_ELEMENT) {
            reader.next();
        }
        Element root = element(reader, source, 1);
        while (reader.hasNext()) {
            reader.next();
        }
        return root;
    }

    private static Element element(XMLStreamReader reader, String source, int depth) throws XMLStreamException {
        int line = reader.getLocation().getLineNumber();
        if (depth > MAX_DEPTH) {
            throw new SamovarException(
                    ErrorCode.LIMIT, source + ", line " + line + ": tags are nested more than " + MAX_DEPTH + " deep");
        }
        String name = reader.getLocalName();
        Map<String, String> attributes = new LinkedHashMap<>();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            String prefix = reader.getAttributePrefix(i);
            String local = reader.getAttributeLocalName(i);
            attributes.put(
                    prefix == null || prefix.isEmpty() ? local : prefix + ":" + local, reader.getAttributeValue(i));
        }
        List<Node> content = new ArrayList<>();
        for (int event = reader.next(); event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                content.add(element(reader, source, depth + 1));
            } else if (event == XMLStreamConstants.COMMENT) {
                content.add(new Node.Comment(reader.getText()));
            } else if (reader.hasText()) {
                content.add(new Node.Text(reader.getText()));
            }
        }
        return new Element(name, attributes, content, line);
    }

    private static SamovarException malformed(String source, XMLStreamException cause) {
        String message = String.valueOf(cause.getMessage());
        int detail = message.indexOf("Message: ");
        String line = cause.getLocation() == null
                ? ""
                : ", line " + cause.getLocation().getLineNumber();
        return new SamovarException(
                ErrorCode.MALFORMED_FILE,
                source + line + ": not well-formed XML: "
                        + (detail < 0 ? message : message.substring(detail + "Message: ".length())),
                cause);
    }
}
