package dev.samovar.plugins.text;

import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.Compression;
import java.util.Optional;
import java.util.Set;

@Step(id = "ParallelGzipCsvInput", summary = "Reads gzipped delimited files.")
public record ParallelGzipCsvInput(@Setting(".") CsvInput csv) implements TaskStep {
    @Override
    public Set<Trait> traits() {
        return csv.traits();
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return csv.outputSchema(inputs, environment);
    }

    @Override
    public Task open(StepContext context) {
        return new CsvReading(csv, Compression.GZIP, context);
    }
}
