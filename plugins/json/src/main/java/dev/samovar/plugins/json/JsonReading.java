package dev.samovar.plugins.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.xml.Element;
import dev.samovar.library.files.Document;
import dev.samovar.library.files.DocumentStep;
import dev.samovar.library.files.RecordOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One running copy of JSON input. Several values one after the other, as in JSON Lines, are each a document. */
final class JsonReading implements DocumentStep.Parser {
    private final JsonInput settings;
    private final JsonFactory factory = JsonTrees.newFactory();
    private final List<String> paths;
    private final @Nullable PlainPaths plain;
    private final @Nullable GeneralPaths general;
    private final JsonValues values;
    private final boolean keepsNullRows;
    private final boolean[] found;
    private long rowsFound;

    JsonReading(JsonInput settings, StepContext context) {
        this.settings = settings;
        paths = settings.fields().stream()
                .map(field -> context.variables().expandNames(field.path()).strip())
                .toList();
        plain = PlainPaths.of(paths, settings.missingLeafIsNull()).orElse(null);
        general = plain == null ? new GeneralPaths(paths, settings.missingLeafIsNull()) : null;
        values = new JsonValues(settings.valueFields(), context);
        keepsNullRows = settings.includeNulls().isEmpty()
                ? context.variables().isOn("KETTLE_JSON_INPUT_INCLUDE_NULLS")
                : Element.isYes(settings.includeNulls());
        found = new boolean[paths.size()];
    }

    @Override
    public void parse(Document document, RecordOutput rows) throws IOException {
        Path file = document.file();
        if (file != null) {
            try (InputStream in = Files.newInputStream(file);
                    JsonParser parser = factory.createParser(in)) {
                read(parser, document, row -> values.write(row, rows));
            }
            return;
        }
        // A text that fails goes down the error hop, and must then have given no rows.
        List<@Nullable Object[]> held = new ArrayList<>();
        String text = document.text();
        try (JsonParser parser = factory.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
            read(parser, document, held::add);
        }
        for (int i = 0; i < held.size() && rows.wantsMore(); i++) {
            values.write(held.get(i), rows);
        }
    }

    private void read(JsonParser parser, Document document, PlainPaths.Sink sink) throws IOException {
        try {
            if (parser.nextToken() == null) {
                if (document.file() != null) {
                    throw new SamovarException(ErrorCode.MALFORMED_FILE, document.place() + " is empty");
                }
                startValue();
                endValue(document, sink);
            }
            PlainPaths.Sink noted = row -> !note(row) || sink.accept(row);
            for (boolean more = true; more && parser.hasCurrentToken(); ) {
                startValue();
                more = plain != null
                        ? plain.read(parser, noted)
                        : requireNonNull(general).read(JsonTrees.read(parser), noted);
                more = more && endValue(document, sink) && parser.nextToken() != null;
            }
        } catch (JsonProcessingException e) {
            JsonLocation at = Objects.requireNonNullElse(e.getLocation(), parser.currentLocation());
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    "Line " + at.getLineNr() + ", column " + at.getColumnNr() + " of " + document.place()
                            + " is not JSON: "
                            + e.getOriginalMessage().replaceAll("(?s)\\s*\\(start marker.*|: enable `.*", ""),
                    e);
        }
    }

    private void startValue() {
        Arrays.fill(found, false);
        rowsFound = 0;
    }

    /** Returns whether the row is to be passed on. */
    private boolean note(@Nullable Object[] row) {
        rowsFound++;
        boolean filled = false;
        for (int i = 0; i < row.length; i++) {
            filled |= row[i] != null;
            found[i] |= row[i] != null;
        }
        return filled || keepsNullRows;
    }

    private boolean endValue(Document document, PlainPaths.Sink sink) {
        boolean filled = false;
        for (int i = 0; i < found.length; i++) {
            if (!found[i] && !settings.ignoresMissingPaths()) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA, "The path " + paths.get(i) + " finds nothing in " + document.place());
            }
            filled |= found[i];
        }
        // As in Kettle, a document in which nothing is found still gives a row.
        boolean owesRow = rowsFound == 0 || (rowsFound == 1 && !filled && !keepsNullRows);
        return !owesRow || sink.accept(new Object[found.length]);
    }
}
