package dev.samovar.plugins.spreadsheets;

import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Streams the sheets of an OpenDocument file. */
final class OdsSource implements SheetSource {
    private final Archive archive;

    OdsSource(Archive archive) {
        this.archive = archive;
    }

    @Override
    public List<String> sheetNames() throws IOException {
        List<String> names = new ArrayList<>();
        archive.read("content.xml", xml -> {
            for (String tag = Archive.nextTag(xml); !tag.isEmpty(); tag = Archive.nextTag(xml)) {
                if (tag.equals("table")) {
                    names.add(Archive.attribute(xml, "name"));
                    Archive.skipElement(xml);
                }
            }
        });
        return names;
    }

    @Override
    public void read(String sheet, RowSink sink) throws IOException {
        archive.read("content.xml", xml -> {
            for (String tag = Archive.nextTag(xml); !tag.isEmpty(); tag = Archive.nextTag(xml)) {
                if (tag.equals("table") && Archive.attribute(xml, "name").equals(sheet)) {
                    readRows(xml, sink);
                    return;
                } else if (tag.equals("table")) {
                    Archive.skipElement(xml);
                }
            }
        });
    }

    private static void readRows(XMLStreamReader xml, RowSink sink) throws XMLStreamException, IOException {
        List<@Nullable Object> cells = new ArrayList<>();
        long row = 0;
        for (String tag = Archive.nextTag(xml); !tag.isEmpty() && !tag.equals("table"); tag = Archive.nextTag(xml)) {
            if (!tag.equals("table-row")) {
                continue;
            }
            long end = row + count(xml, "number-rows-repeated");
            readCells(xml, cells);
            if (!cells.isEmpty() && end > MAX_ROWS) {
                throw new IOException("a row lies outside the " + MAX_ROWS + " rows of a sheet");
            }
            // Empty rows are repeated to the very end of the sheet, and are not part of it.
            for (; row < end && !cells.isEmpty(); row++) {
                if (!sink.accept((int) row, cells)) {
                    return;
                }
            }
            row = end;
        }
    }

    private static void readCells(XMLStreamReader xml, List<@Nullable Object> cells)
            throws XMLStreamException, IOException {
        cells.clear();
        int column = 0;
        while (xml.nextTag() == XMLStreamReader.START_ELEMENT) {
            int repeats = Math.min(MAX_COLUMNS, count(xml, "number-columns-repeated"));
            Object value = value(xml);
            for (int i = 0; value != null && i < repeats; i++) {
                SheetSource.put(cells, column + i, value);
            }
            column = Math.min(MAX_COLUMNS, column + repeats);
        }
    }

    private static int count(XMLStreamReader xml, String attribute) {
        String count = Archive.attribute(xml, attribute);
        return count.isEmpty() ? 1 : Math.max(1, Integer.parseInt(count));
    }

    private static @Nullable Object value(XMLStreamReader xml) throws XMLStreamException, IOException {
        String type = Archive.attribute(xml, "value-type");
        Object typed = switch (type) {
            case "float", "percentage", "currency" -> Double.valueOf(Archive.attribute(xml, "value"));
            case "boolean" -> Boolean.valueOf(Archive.attribute(xml, "boolean-value"));
            case "date" -> isoTime(Archive.attribute(xml, "date-value"));
            case "time" -> SerialDates.toTime(0, false).plus(Duration.parse(Archive.attribute(xml, "time-value")));
            default -> null;
        };
        String text = text(xml);
        return typed != null ? typed : type.isEmpty() && text.isEmpty() ? null : text;
    }

    static LocalDateTime isoTime(String text) {
        return text.contains("T")
                ? LocalDateTime.parse(text, DateTimeFormatter.ISO_DATE_TIME)
                : LocalDate.parse(text).atStartOfDay();
    }

    /** The paragraphs of a cell, without its comments and drawings. */
    private static String text(XMLStreamReader xml) throws XMLStreamException, IOException {
        StringBuilder text = new StringBuilder();
        int paragraphs = 0;
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            if (event == XMLStreamReader.END_ELEMENT) {
                depth--;
            } else if (event == XMLStreamReader.CHARACTERS && depth > 1) {
                text.append(xml.getText());
            } else if (event == XMLStreamReader.START_ELEMENT
                    && depth == 1
                    && !xml.getLocalName().equals("p")) {
                Archive.skipElement(xml);
            } else if (event == XMLStreamReader.START_ELEMENT) {
                depth++;
                Archive.requireCellSize(count(xml, "c"));
                text.append(
                        switch (xml.getLocalName()) {
                            case "p" -> paragraphs++ > 0 ? "\n" : "";
                            case "line-break" -> "\n";
                            case "tab" -> "\t";
                            case "s" -> " ".repeat(count(xml, "c"));
                            default -> "";
                        });
            }
            Archive.requireCellSize(text.length());
        }
        return text.toString();
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }
}
