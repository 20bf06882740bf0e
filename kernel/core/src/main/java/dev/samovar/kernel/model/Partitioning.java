package dev.samovar.kernel.model;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How a step's input is divided between its copies.
 *
 * @param field the field whose remainder picks the partition, or "" if every partition gets every row
 */
public record Partitioning(List<String> ids, String field) {
    static Optional<Partitioning> of(StepNode step, KettleFile file, Variables variables) {
        String method = step.element().text("partitioning/method");
        if (method.isEmpty() || method.equalsIgnoreCase("none")) {
            return Optional.empty();
        }
        boolean mirror = method.equalsIgnoreCase("Mirror");
        if (!mirror && !method.equalsIgnoreCase("ModPartitioner") && !method.equalsIgnoreCase("Mod")) {
            throw SamovarException.unsupported(
                    "partitioning/method", "only remainder of division and mirror are known, not " + method);
        }
        String field = mirror ? "" : step.element().text("partitioning/field_name");
        if (!mirror && field.isEmpty()) {
            throw SamovarException.invalid("partitioning/field_name", "is empty");
        }
        return Optional.of(
                new Partitioning(ids(step.element().text("partitioning/schema_name"), file, variables), field));
    }

    private static List<String> ids(String schemaName, KettleFile file, Variables variables) {
        List<String> ids = new ArrayList<>();
        for (Element schema : file.info().findAll("partitionschemas/partitionschema")) {
            if (schema.text("name").equalsIgnoreCase(schemaName) && ids.isEmpty()) {
                schema.findAll("partition").forEach(partition -> ids.add(partition.text("id")));
                // Without a cluster, Kettle makes the dynamic partitions only when none are listed.
                if (ids.isEmpty() && schema.flag("dynamic", false)) {
                    int count = TransformationGraph.count("partitions_per_slave", schema, variables);
                    IntStream.range(0, count).forEach(number -> ids.add("PDyn" + number));
                }
            }
        }
        if (ids.isEmpty()) {
            throw SamovarException.invalid(
                    "partitioning/schema_name", "names '" + schemaName + "', which has no partitions in this file");
        }
        return ids;
    }
}
