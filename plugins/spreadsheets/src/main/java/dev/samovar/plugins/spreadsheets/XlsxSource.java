package dev.samovar.plugins.spreadsheets;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** Streams the sheets of an xlsx file. Only its shared texts are held, as UTF-8. */
final class XlsxSource implements SheetSource {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final Archive archive;
    private final Map<String, String> sheetParts = new LinkedHashMap<>();
    private final SharedTexts shared = new SharedTexts();
    private final BitSet dateStyles = new BitSet();
    private boolean from1904;
    private boolean loaded;

    private record Relation(String type, String part) {}

    XlsxSource(Archive archive) {
        this.archive = archive;
    }

    @Override
    public List<String> sheetNames() throws IOException {
        if (!loaded) {
            loaded = true;
            String workbook = part(relations(""), "/officeDocument").orElse("xl/workbook.xml");
            Map<String, Relation> relations = relations(workbook);
            archive.read(workbook, xml -> readWorkbook(xml, relations));
            for (String part :
                    part(relations, "/styles").filter(archive::has).stream().toList()) {
                archive.read(part, this::readStyles);
            }
            for (String part : part(relations, "/sharedStrings").filter(archive::has).stream()
                    .toList()) {
                archive.read(part, this::readSharedTexts);
            }
        }
        return List.copyOf(sheetParts.keySet());
    }

    private static Optional<String> part(Map<String, Relation> relations, String type) {
        return relations.values().stream()
                .filter(relation -> relation.type().endsWith(type))
                .map(Relation::part)
                .findFirst();
    }

    private Map<String, Relation> relations(String owner) throws IOException {
        String folder = owner.substring(0, owner.lastIndexOf('/') + 1);
        Map<String, Relation> relations = new HashMap<>();
        archive.read(folder + "_rels/" + owner.substring(folder.length()) + ".rels", xml -> {
            while (!Archive.nextTag(xml).isEmpty()) {
                String target = Archive.attribute(xml, "Target");
                relations.put(
                        Archive.attribute(xml, "Id"),
                        new Relation(
                                Archive.attribute(xml, "Type"),
                                target.startsWith("/") ? target.substring(1) : folder + target));
            }
        });
        return relations;
    }

    private void readWorkbook(XMLStreamReader xml, Map<String, Relation> relations) throws XMLStreamException {
        for (String tag = Archive.nextTag(xml); !tag.isEmpty(); tag = Archive.nextTag(xml)) {
            Relation relation = relations.get(Archive.attribute(xml, "id"));
            if (tag.equals("workbookPr")) {
                from1904 |= Archive.attribute(xml, "date1904").matches("1|true");
            } else if (tag.equals("sheet") && relation != null) {
                sheetParts.put(Archive.attribute(xml, "name"), relation.part());
            }
        }
    }

    private void readStyles(XMLStreamReader xml) throws XMLStreamException {
        Map<String, String> formats = new HashMap<>();
        int style = -1;
        for (String tag = Archive.nextTag(xml);
                !tag.isEmpty() && !tag.equals("cellStyles");
                tag = Archive.nextTag(xml)) {
            String id = Archive.attribute(xml, "numFmtId");
            if (tag.equals("numFmt")) {
                formats.putIfAbsent(id, Archive.attribute(xml, "formatCode"));
            } else if (tag.equals("cellXfs")) {
                style = 0;
            } else if (tag.equals("xf") && style >= 0) {
                dateStyles.set(style++, !id.isEmpty() && isDateFormat(Integer.parseInt(id), formats.get(id)));
            }
        }
    }

    private static boolean isDateFormat(int id, @Nullable String code) {
        // The second and third range are the built-in dates of East Asian editions.
        return code == null
                ? DateUtil.isInternalDateFormat(id) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)
                : DateUtil.isADateFormat(-1, code);
    }

    private void readSharedTexts(XMLStreamReader xml) throws XMLStreamException, IOException {
        for (String tag = Archive.nextTag(xml); !tag.isEmpty(); tag = Archive.nextTag(xml)) {
            if (tag.equals("si")) {
                shared.add(richText(xml));
            }
        }
    }

    /** The text of the current element, without its phonetic hints. */
    private static String richText(XMLStreamReader xml) throws XMLStreamException, IOException {
        String text = "";
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            if (event == XMLStreamReader.END_ELEMENT) {
                depth--;
            } else if (event == XMLStreamReader.START_ELEMENT
                    && xml.getLocalName().equals("t")) {
                text = text.isEmpty() ? xml.getElementText() : text.concat(xml.getElementText());
                Archive.requireCellSize(text.length());
            } else if (event == XMLStreamReader.START_ELEMENT
                    && xml.getLocalName().equals("r")) {
                depth++;
            } else if (event == XMLStreamReader.START_ELEMENT) {
                Archive.skipElement(xml);
            }
        }
        return unescape(text);
    }

    private static String unescape(String text) {
        return !text.contains("_x")
                ? text
                : ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(code.group(1), 16))));
    }

    @Override
    public void read(String sheet, RowSink sink) throws IOException {
        archive.read(requireNonNull(sheetParts.get(sheet)), xml -> {
            List<@Nullable Object> cells = new ArrayList<>();
            int row = -1;
            for (String tag = Archive.nextTag(xml); !tag.isEmpty(); tag = Archive.nextTag(xml)) {
                if (tag.equals("row")) {
                    String number = Archive.attribute(xml, "r");
                    row = number.isEmpty() ? row + 1 : Integer.parseInt(number) - 1;
                    if (row >= MAX_ROWS) {
                        throw new IOException("a row lies outside the " + MAX_ROWS + " rows of a sheet");
                    }
                    readRow(xml, cells);
                    if (!sink.accept(row, cells)) {
                        return;
                    }
                }
            }
        });
    }

    private void readRow(XMLStreamReader xml, List<@Nullable Object> cells) throws XMLStreamException, IOException {
        cells.clear();
        int column = -1;
        while (xml.nextTag() == XMLStreamReader.START_ELEMENT) {
            if (!xml.getLocalName().equals("c")) {
                Archive.skipElement(xml);
                continue;
            }
            String reference = Archive.attribute(xml, "r");
            column = reference.isEmpty() ? column + 1 : column(reference);
            Object value = readCell(xml);
            if (value != null) {
                SheetSource.put(cells, column, value);
            }
        }
    }

    private static int column(String reference) {
        int column = 0;
        for (int i = 0; i < Math.min(4, reference.length()) && reference.charAt(i) >= 'A'; i++) {
            column = 26 * column + (reference.charAt(i) & 0x1F);
        }
        return column - 1;
    }

    private @Nullable Object readCell(XMLStreamReader xml) throws XMLStreamException, IOException {
        String type = Archive.attribute(xml, "t");
        String style = Archive.attribute(xml, "s");
        Object value = null;
        while (xml.nextTag() == XMLStreamReader.START_ELEMENT) {
            switch (xml.getLocalName()) {
                case "v" -> value = value(xml.getElementText(), type, style);
                case "is" -> value = richText(xml);
                default -> Archive.skipElement(xml);
            }
        }
        return value;
    }

    private @Nullable Object value(String text, String type, String style) throws IOException {
        if (type.equals("str") || type.equals("inlineStr")) {
            return unescape(text);
        }
        if (type.equals("e") || text.isEmpty()) {
            return null;
        }
        return switch (type) {
            case "s" -> shared.get(Integer.parseInt(text.strip()));
            case "b" -> text.equals("1") || text.equals("true");
            case "d" -> OdsSource.isoTime(text);
            default -> {
                double number = Double.parseDouble(text);
                boolean date = dateStyles.get(style.isEmpty() ? 0 : Integer.parseUnsignedInt(style) & 0xFFFFF)
                        && SerialDates.isDate(number);
                yield date ? SerialDates.toTime(number, from1904) : (Object) number;
            }
        };
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }
}
