package dev.samovar.kernel.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.SpillFile;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.file.StagedFile;
import dev.samovar.api.run.Execution;
import dev.samovar.kernel.run.RunListener;
import dev.samovar.kernel.run.StepStatus;
import dev.samovar.kernel.text.ValueTexts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the rows that each step of the top-level transformation passes on, on disk, and writes them as JSON. */
final class Capture implements RunListener, AutoCloseable {
    private final SpillFile parked = new SpillFile(Path.of(System.getProperty("java.io.tmpdir")));
    private final Map<StepStatus, List<SpillFile.Ticket>> rowsByCopy = new LinkedHashMap<>();
    private final ValueTexts texts = new ValueTexts();

    @Override
    public synchronized void started(Execution execution, List<StepStatus> steps) {
        if (execution.caller().isEmpty()) {
            steps.forEach(step -> rowsByCopy.put(step, new ArrayList<>()));
        }
    }

    @Override
    public synchronized void rowsPassed(StepStatus step, Batch rows) {
        requireNonNull(rowsByCopy.get(step)).add(parked.write(rows));
    }

    synchronized void writeTo(Path file) {
        Map<String, List<SpillFile.Ticket>> rowsByStep = new LinkedHashMap<>();
        rowsByCopy.forEach((copy, rows) -> rowsByStep
                .computeIfAbsent(copy.name(), unused -> new ArrayList<>())
                .addAll(rows));
        try (StagedFile staged = new FileAccess(Path.of(""), new FileAccess.Host() {}).replace(file.toAbsolutePath())) {
            try (JsonGenerator json = new JsonFactory().createGenerator(staged.stream())) {
                json.writeStartObject();
                json.writeObjectFieldStart("steps");
                for (Map.Entry<String, List<SpillFile.Ticket>> step : rowsByStep.entrySet()) {
                    json.writeObjectFieldStart(step.getKey());
                    writeStep(json, step.getValue());
                    json.writeEndObject();
                }
                json.writeEndObject();
                json.writeEndObject();
            }
            staged.commit();
        } catch (IOException e) {
            throw SamovarException.io("write " + file, e);
        }
    }

    private void writeStep(JsonGenerator json, List<SpillFile.Ticket> batches) throws IOException {
        json.writeArrayFieldStart("fields");
        for (Field field : batches.isEmpty()
                ? List.<Field>of()
                : batches.get(0).read().schema().fields()) {
            json.writeStartObject();
            json.writeStringField("name", field.name());
            json.writeStringField("type", field.type().label());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("rows");
        for (SpillFile.Ticket batch : batches) {
            for (Row row : batch.read().rows()) {
                json.writeStartArray();
                for (Object value : row.values()) {
                    writeValue(json, value);
                }
                json.writeEndArray();
            }
        }
        json.writeEndArray();
    }

    private void writeValue(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Long number) {
            json.writeNumber(number);
        } else if (value instanceof Double number) {
            json.writeNumber(number);
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else {
            json.writeString(texts.of(value));
        }
    }

    @Override
    public void close() {
        parked.close();
    }
}
