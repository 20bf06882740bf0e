package dev.samovar.plugins.jobs.mapping;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.setting.SettingsType;
import dev.samovar.api.xml.Element;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A transformation whose steps' settings are being filled in. */
final class Template {
    /** For these, Kettle drops the template's own lines of a table. For all others it writes over them. */
    private static final Set<String> TABLES_REPLACED = Set.of(
            "CsvInput",
            "FixedInput",
            "ParallelGzipCsvInput",
            "GroupBy",
            "DataGrid",
            "Denormaliser",
            "JsonOutput",
            "getXMLData",
            "ConcatFields");

    private final KettleFile file;
    private final Environment environment;
    private final List<Element> steps;

    Template(KettleFile file, Environment environment) {
        this.file = file;
        this.environment = environment;
        this.steps = new ArrayList<>(file.root().findAll("step"));
    }

    boolean has(String step) {
        return indexOf(step) >= 0;
    }

    /** Refuses a key that the step does not have. */
    InjectionTarget target(String step, String key) {
        String type = typeOf(step);
        SettingsType settings = environment
                .stepSettings(type)
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.MISSING_PLUGIN,
                        "No plugin provides the step type " + type + " of '" + step + "' in " + file.path()));
        return InjectionTarget.find(settings, key)
                .orElseThrow(() -> SamovarException.unsupported(
                        "target_attribute_key",
                        "the step '" + step + "', of type " + type + ", has no injection key " + key));
    }

    /** Call this for all keys that will get rows, before any does. */
    void prepare(String step, String key) {
        if (TABLES_REPLACED.contains(typeOf(step))) {
            change(step, target(step, key)::withoutLines);
        }
    }

    void change(String step, UnaryOperator<Element> change) {
        steps.set(indexOf(step), change.apply(steps.get(indexOf(step))));
    }

    KettleFile filledIn() {
        return new KettleFile(file.path(), file.root().replaceAll("step", steps));
    }

    private String typeOf(String step) {
        return steps.get(indexOf(step)).text("type").strip();
    }

    private int indexOf(String step) {
        return IntStream.range(0, steps.size())
                .filter(i -> steps.get(i).text("name").equalsIgnoreCase(step))
                .findFirst()
                .orElse(-1);
    }
}
