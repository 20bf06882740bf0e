package dev.samovar.plugins.fields;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "DataGrid", summary = "Gives the rows of a table that is saved in the step.")
public record DataGrid(
        @Setting(value = "fields/field", inject = "FIELDS") List<GridField> fields,
        @Setting(value = "data/line", inject = "DATA_LINES") List<Line> lines)
        implements TaskStep {

    public record GridField(
            @Setting(".") FieldSpec spec,

            @Setting(value = "field_null_if", inject = "NULL_IF")
            String nullIf) {}

    public record Line(
            @Setting(value = "item", inject = "DATA_VALUE") List<String> items) {}

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return Optional.of(schema());
    }

    private Schema schema() {
        List<Field> layout = new ArrayList<>();
        for (GridField field : fields) {
            if (!field.spec().name().isEmpty()) {
                layout.add(field.spec().field());
            }
        }
        return Schema.EMPTY.append(layout);
    }

    @Override
    public Task open(StepContext context) {
        return running -> {
            Batch rows = read(running.conversions());
            for (int start = 0; start < rows.size(); start += Batch.TARGET_ROWS) {
                running.outputs().emit(rows.slice(start, Math.min(rows.size(), start + Batch.TARGET_ROWS)));
            }
        };
    }

    private Batch read(Conversions conversions) {
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            if (!fields.get(i).spec().name().isEmpty()) {
                columns.add(readColumn(i, conversions));
            }
        }
        return Batch.of(schema(), lines.size(), columns);
    }

    private Column readColumn(int index, Conversions conversions) {
        FieldSpec spec = fields.get(index).spec();
        ValueParser parser =
                conversions.parser(spec.field()).withNullRules(fields.get(index).nullIf(), "");
        ColumnBuilder column = new ColumnBuilder(spec.field().type(), lines.size());
        for (Line line : lines) {
            try {
                column.append(
                        spec.read(index < line.items().size() ? line.items().get(index) : "", parser));
            } catch (SamovarException e) {
                throw e.at("Row " + (column.size() + 1));
            }
        }
        return column.build();
    }
}
