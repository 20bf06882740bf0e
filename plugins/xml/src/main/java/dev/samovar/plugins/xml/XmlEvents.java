package dev.samovar.plugins.xml;

import static javax.xml.stream.XMLStreamConstants.ATTRIBUTE;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.NAMESPACE;
import static javax.xml.stream.XMLStreamConstants.START_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.Document;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Turns the events of documents into the rows of XML input stream. */
final class XmlEvents {
    private static final int MAX_TEXT = 32 << 20;

    private final XmlInputStream settings;
    private final StepContext context;
    private final XMLInputFactory factory = new WstxInputFactory();
    private final List<Field> fields;
    private final XmlInputStream.Fact[] facts;
    private final ColumnBuilder[] columns;
    private final int[] inputRows = new int[Batch.TARGET_ROWS];
    private final Level[] levels = new Level[SafeXml.MAX_DEPTH + 2];
    private @Nullable Schema schema;
    private Row input = Batch.ofRow(Schema.EMPTY).row(0);
    private String fileName = "";
    private int size;
    private int depth;
    private long lastId;
    private long number;
    private long characters;

    /** An open element. */
    private static final class Level {
        String name = "";
        String path = "";
        long id;

        /** Spares joining the same path again for each of a million siblings. */
        final Map<String, String> childPaths = new HashMap<>();
    }

    XmlEvents(XmlInputStream settings, StepContext context) {
        this.settings = settings;
        this.context = context;
        fields = List.copyOf(settings.facts().values());
        facts = settings.facts().keySet().toArray(new XmlInputStream.Fact[0]);
        columns = fields.stream()
                .map(field -> new ColumnBuilder(field.type(), 16))
                .toArray(ColumnBuilder[]::new);
        Arrays.setAll(levels, unused -> new Level());
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_DTD_RESOLVER, (javax.xml.stream.XMLResolver)
                (publicId, systemId, base, namespace) -> new StringReader(""));
        factory.setProperty(WstxInputProperties.P_MIN_TEXT_SEGMENT, Integer.MAX_VALUE);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, MAX_TEXT);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, MAX_TEXT);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, SafeXml.MAX_DEPTH);
        factory.setProperty(org.codehaus.stax2.XMLInputFactory2.P_LAZY_PARSING, false);
    }

    /** Returns whether to go on with the next document. The text of a file is its name as the user gave it. */
    boolean read(Document document, Row input) {
        this.input = input;
        Path file = document.file();
        fileName = file == null ? "" : document.text();
        try {
            if (file == null) {
                return read(factory.createXMLStreamReader(new StringReader(SafeXml.withoutLead(document.text()))));
            }
            if (settings.addToResult()) {
                context.addResultFile(ResultFile.of(file, context));
            }
            try (BufferedInputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 16)) {
                return read(
                        SafeXml.statesEncoding(in)
                                ? factory.createXMLStreamReader(in)
                                : factory.createXMLStreamReader(new InputStreamReader(
                                        in,
                                        FileAccess.charset(settings.encoding()).newDecoder())));
            }
        } catch (IOException e) {
            throw SamovarException.io("read " + document.place(), e);
        } catch (XMLStreamException e) {
            String problem = e.getCause() instanceof CharacterCodingException
                    ? "It is not valid " + settings.encoding()
                    : String.valueOf(e.getMessage());
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    "Bad XML in " + document.place() + ": " + problem.replaceAll("\\s+", " "),
                    e);
        }
    }

    private boolean read(XMLStreamReader xml) throws XMLStreamException {
        depth = 0;
        lastId = 0;
        number = 0;
        add(xml, START_DOCUMENT, null, null);
        while (xml.hasNext() && !isFull()) {
            int event = xml.next();
            if (event == START_ELEMENT) {
                startElement(xml);
            } else if (event == END_ELEMENT) {
                add(xml, event, levels[depth].name, null);
                depth--;
            } else if ((event == CHARACTERS || event == CDATA)
                    && settings.withValue()
                    && !(settings.trims() && xml.isWhiteSpace())) {
                String text = settings.trims() ? xml.getText().strip() : xml.getText();
                if (!text.isEmpty()) {
                    characters += text.length();
                    add(xml, event, levels[depth].name, text);
                }
            } else if (event == END_DOCUMENT) {
                add(xml, event, null, null);
            }
        }
        xml.close();
        return !isFull();
    }

    private boolean isFull() {
        return settings.limit() > 0 && number >= settings.limit();
    }

    private void startElement(XMLStreamReader xml) {
        Level parent = levels[depth];
        Level level = levels[++depth];
        level.name = name(xml.getPrefix(), xml.getLocalName());
        level.id = ++lastId;
        String path = parent.childPaths.get(level.name);
        if (path == null) {
            path = parent.path + "/" + level.name;
            if (parent.childPaths.size() < 100) {
                parent.childPaths.put(level.name, path);
            }
        }
        if (!path.equals(level.path)) {
            level.path = path;
            level.childPaths.clear();
        }
        add(xml, START_ELEMENT, level.name, null);
        for (int i = 0; settings.namespaces() && i < xml.getNamespaceCount(); i++) {
            add(xml, NAMESPACE, Objects.requireNonNullElse(xml.getNamespacePrefix(i), ""), xml.getNamespaceURI(i));
        }
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            add(
                    xml,
                    ATTRIBUTE,
                    name(xml.getAttributePrefix(i), xml.getAttributeLocalName(i)),
                    xml.getAttributeValue(i));
        }
    }

    private String name(@Nullable String prefix, String local) {
        return settings.namespaces() && prefix != null && !prefix.isEmpty() ? prefix + ":" + local : local;
    }

    private void add(XMLStreamReader xml, int event, @Nullable String name, @Nullable String value) {
        if (++number <= settings.skip()) {
            return;
        }
        for (int i = 0; i < facts.length; i++) {
            ColumnBuilder column = columns[i];
            switch (facts[i]) {
                case FILE -> column.appendString(fileName);
                case NUMBER -> column.appendLong(number);
                case CODE -> column.appendLong(event);
                case KIND -> column.appendString(kind(event));
                case LINE -> column.appendLong(location(xml, event).getLineNumber());
                case COLUMN -> column.appendLong(location(xml, event).getColumnNumber());
                case ID -> column.appendLong(levels[depth].id);
                case PARENT_ID -> column.append(depth == 0 ? null : (Object) levels[depth - 1].id);
                case LEVEL -> column.appendLong(depth);
                case PATH -> column.appendString(levels[depth].path);
                case PARENT_PATH -> column.appendString(depth == 0 ? null : levels[depth - 1].path);
                case NAME -> column.appendString(name);
                case VALUE -> column.appendString(value);
            }
        }
        inputRows[size++] = input.index();
        if (size == inputRows.length || characters > 1 << 22) {
            flush(input.batch());
        }
    }

    private static javax.xml.stream.Location location(XMLStreamReader xml, int event) {
        return event == END_DOCUMENT
                ? ((org.codehaus.stax2.XMLStreamReader2) xml).getLocationInfo().getCurrentLocation()
                : xml.getLocation();
    }

    private static String kind(int event) {
        return switch (event) {
            case START_ELEMENT -> "START_ELEMENT";
            case END_ELEMENT -> "END_ELEMENT";
            case CHARACTERS -> "CHARACTERS";
            case CDATA -> "CDATA";
            case ATTRIBUTE -> "ATTRIBUTE";
            case NAMESPACE -> "NAMESPACE";
            case START_DOCUMENT -> "START_DOCUMENT";
            default -> "END_DOCUMENT";
        };
    }

    /** Passes on the rows so far, all of which belong to this input batch. */
    void flush(Batch batch) {
        schema = schema == null ? batch.schema().unsorted().append(fields) : schema;
        Column[] built = Arrays.stream(columns).map(ColumnBuilder::build).toArray(Column[]::new);
        context.counters().add(Counter.INPUT, size);
        context.outputs().emit(batch.select(inputRows, size).append(schema, built));
        size = 0;
        characters = 0;
    }
}
