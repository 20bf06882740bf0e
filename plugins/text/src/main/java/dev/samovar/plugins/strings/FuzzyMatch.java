package dev.samovar.plugins.strings;

import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

@Step(id = "FuzzyMatch", summary = "Finds the texts of another stream that are most like a field.")
public record FuzzyMatch(
        @Setting(value = "from", help = "The step whose rows are searched. They are held in memory.")
        String lookupStep,

        @Setting(value = "lookupfield", expand = Expand.VARIABLES)
        String lookupField,

        @Setting(value = "mainstreamfield", expand = Expand.VARIABLES)
        String source,

        @Setting("algorithm") Algorithm algorithm,

        @Setting(value = "caseSensitive", help = "For the Levenshtein distances only.")
        boolean caseSensitive,

        @Setting(value = "closervalue", help = "Gives the best match, and not a list of all.")
        boolean closest,

        @Setting(value = "minimalValue", expand = Expand.VARIABLES)
        String minimum,

        @Setting(value = "maximalValue", expand = Expand.VARIABLES)
        String maximum,

        @Setting(value = "separator", expand = Expand.VARIABLES)
        String separator,

        @Setting(value = "outputmatchfield", expand = Expand.VARIABLES)
        String matchField,

        @Setting(value = "outputvaluefield", expand = Expand.VARIABLES)
        String measureField,

        @Setting("lookup/value") List<Extra> extras)
        implements TaskStep {

    public record Extra(
            @Setting("name") String name, @Setting("rename") String rename) {}

    public enum Algorithm {
        @Codes({"levenshtein", ""})
        LEVENSHTEIN,
        @Codes("dameraulevenshtein")
        DAMERAU,
        @Codes("needlemanwunsch")
        NEEDLEMAN_WUNSCH,
        @Codes("jaro")
        JARO,
        @Codes("jarowinkler")
        JARO_WINKLER,
        @Codes("pairsimilarity")
        LETTER_PAIRS,
        @Codes("metaphone")
        METAPHONE,
        @Codes("doublemataphone")
        DOUBLE_METAPHONE,
        @Codes("soundex")
        SOUNDEX,
        @Codes("refinedsoundex")
        REFINED_SOUNDEX;

        boolean isDistance() {
            return compareTo(JARO) < 0;
        }

        boolean isSound() {
            return compareTo(METAPHONE) >= 0;
        }

        ValueType measureType() {
            if (isSound() || this == NEEDLEMAN_WUNSCH) {
                return ValueType.STRING;
            }
            return isDistance() ? ValueType.INTEGER : ValueType.NUMBER;
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public List<String> infoSteps() {
        return List.of(lookupStep);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.of(lookupStep).flatMap(lookup -> inputs.main().map(main -> extend(main, lookup)));
    }

    private boolean measures() {
        return closest && !measureField.isEmpty();
    }

    private List<Extra> wantedExtras() {
        return closest || algorithm.isSound() ? extras : List.of();
    }

    private Schema extend(Schema main, Schema lookup) {
        main.indexOf(source);
        List<Field> added = new ArrayList<>(List.of(Field.of(matchField, ValueType.STRING)));
        if (measures()) {
            added.add(Field.of(measureField, algorithm.measureType())
                    .withSize(algorithm.measureType() == ValueType.INTEGER ? 10 : -1, -1));
        }
        for (Extra extra : wantedExtras()) {
            added.add(lookup.field(lookup.indexOf(extra.name))
                    .withName(extra.rename.isEmpty() ? extra.name : extra.rename)
                    .withOrigin(""));
        }
        return main.append(added);
    }

    @Override
    public Task open(StepContext context) {
        if (matchField.isEmpty()) {
            throw SamovarException.invalid("outputmatchfield", "is empty");
        }
        return this::run;
    }

    private void run(StepContext context) {
        Batch lookup = readLookup(context.input(lookupStep));
        int key = lookup.schema().indexOf(lookupField);
        ValueFormatter keys = context.conversions()
                .formatter(lookup.schema()
                        .field(key)
                        .withFormat(lookup.schema().field(key).format().withTrim(Trim.NONE)));
        List<String> candidates = lookup.rows().stream()
                .map(row -> Objects.requireNonNullElse(keys.format(row.get(key)), ""))
                .toList();
        FuzzySearch search = new FuzzySearch(this, candidates);
        for (Batch batch : context.input()) {
            context.outputs().emit(match(batch, lookup, search, context));
        }
    }

    private Batch readLookup(Input input) {
        BatchBuilder rows = new BatchBuilder(input.schema().orElseGet(this::layoutWithoutRows));
        for (Batch batch : input) {
            for (int row = 0; row < batch.size(); row++) {
                rows.addFrom(batch, row);
            }
        }
        return rows.build();
    }

    private Schema layoutWithoutRows() {
        return Schema.of(Stream.concat(Stream.of(lookupField), extras.stream().map(Extra::name))
                .map(name -> Field.of(name, ValueType.STRING))
                .toList());
    }

    private Batch match(Batch batch, Batch lookup, FuzzySearch search, StepContext context) {
        int index = batch.schema().indexOf(source);
        ValueFormatter reader = context.conversions().formatter(batch.schema().field(index));
        ColumnBuilder matches = new ColumnBuilder(ValueType.STRING, batch.size());
        ColumnBuilder measures = new ColumnBuilder(algorithm.measureType(), batch.size());
        int[] rows = new int[batch.size()];
        for (int row = 0; row < rows.length; row++) {
            context.throwIfStopped();
            String text = reader.format(batch.column(index), row);
            FuzzySearch.Found found = text == null ? FuzzySearch.Found.NOTHING : search.find(text);
            matches.appendString(found.text());
            measures.append(found.measure());
            rows[row] = found.row();
        }
        List<Column> added = new ArrayList<>(List.of(matches.build()));
        if (measures()) {
            added.add(measures.build());
        }
        for (Extra extra : wantedExtras()) {
            added.add(lookup.column(lookup.schema().indexOf(extra.name)).select(rows, rows.length));
        }
        return batch.append(extend(batch.schema(), lookup.schema()), added.toArray(new Column[0]));
    }
}
