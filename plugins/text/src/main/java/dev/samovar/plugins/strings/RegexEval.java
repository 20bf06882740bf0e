package dev.samovar.plugins.strings;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.Patterns;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Step(
        id = "RegexEval",
        summary = "Tests whether a field matches a regular expression, and puts its groups into fields.")
public record RegexEval(
        @Setting(value = "script", help = "It must match the whole text.")
        String regex,

        @Setting("matcher") String source,

        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String result,

        @Setting(value = "usevar", help = "Expands variables in the expression.")
        boolean expands,

        @Setting("allowcapturegroups") boolean captures,

        @Setting(value = "replacefields", help = "Overwrites fields of the same names, where their group has matched.")
        boolean replaces,

        @Setting("canoneq") boolean canonical,
        @Setting("caseinsensitive") boolean ignoresCase,
        @Setting("comment") boolean comments,
        @Setting("dotall") boolean dotAll,
        @Setting("multiline") boolean multiline,
        @Setting("unicode") boolean unicodeCase,
        @Setting("unix") boolean unixLines,
        @Setting("fields/field") List<ParsedField> groups)
        implements PureStep {

    /** @param old what reads the field that the group overwrites, if there is one */
    private record Target(
            int group,
            int index,
            ValueParser parser,
            @Nullable ValueFormatter old) {}

    @Override
    public void check(Environment environment) {
        pattern(environment);
    }

    private Pattern pattern(Environment environment) {
        int flags = (canonical ? Pattern.CANON_EQ : 0)
                | (ignoresCase ? Pattern.CASE_INSENSITIVE : 0)
                | (comments ? Pattern.COMMENTS : 0)
                | (dotAll ? Pattern.DOTALL : 0)
                | (multiline ? Pattern.MULTILINE : 0)
                | (unicodeCase ? Pattern.UNICODE_CASE : 0)
                | (unixLines ? Pattern.UNIX_LINES : 0);
        return Patterns.compile(expands ? environment.variables().expand(regex) : regex, flags);
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        Matcher matcher = pattern(environment).matcher("");
        if (result.isEmpty() && !captures) {
            throw SamovarException.invalid("resultfieldname", "is empty, and no groups are captured");
        }
        if (captures && groups.size() != matcher.groupCount()) {
            throw SamovarException.invalid(
                    "fields",
                    "lists " + groups.size() + " fields, and the expression has " + matcher.groupCount() + " groups");
        }
        Conversions conversions = environment.conversions();
        int index = input.indexOf(source);
        int resultIndex = result.isEmpty() ? -1 : positionOf(result, input);
        Schema schema = result.isEmpty() ? input : put(input, resultIndex, Field.of(result, ValueType.BOOLEAN));
        List<Target> targets = new ArrayList<>();
        for (int i = 0; captures && i < groups.size(); i++) {
            ParsedField group = groups.get(i);
            if (!group.name().isEmpty()) {
                int position = positionOf(group.name(), schema);
                schema = put(schema, position, group.field());
                Field old = position >= input.size() ? null : input.field(position);
                ValueFormatter reader =
                        old == null ? null : conversions.formatter(old.type() == group.type() ? group.field() : old);
                targets.add(new Target(i + 1, position, group.parser(conversions), reader));
            }
        }
        Schema output = schema;
        ValueFormatter reader = conversions.formatter(input.field(index));
        return Binding.mapping(output, (batch, rejects) -> {
            Column[] columns = batch.columns().toArray(new Column[output.size()]);
            boolean[] absent = new boolean[batch.size()];
            @Nullable MatchResult[] matches = new MatchResult[batch.size()];
            long[] matched = new long[batch.size()];
            for (int row = 0; row < matched.length; row++) {
                absent[row] = conversions.isNull(batch.column(index), row);
                if (!absent[row]
                        && matcher.reset(requireNonNull(reader.format(batch.column(index), row)))
                                .matches()) {
                    matched[row] = 1;
                    matches[row] = targets.isEmpty() ? null : matcher.toMatchResult();
                }
            }
            for (Target target : targets) {
                Field field = output.field(target.index);
                columns[target.index] = rejects.compute(
                        field.type(),
                        batch.size(),
                        "REGEX001",
                        field.name(),
                        (row, into) -> capture(target, batch, row, absent[row], matches[row], into));
            }
            if (resultIndex >= 0) {
                columns[resultIndex] = Column.ofLongs(ValueType.BOOLEAN, matched, null, matched.length);
            }
            return Batch.of(output, batch.size(), columns);
        });
    }

    private static void capture(
            Target target, Batch batch, int row, boolean absent, @Nullable MatchResult match, ColumnBuilder into) {
        String text = match == null ? null : match.group(target.group);
        if (text == null && target.old != null) {
            text = target.old.format(batch.column(target.index), row);
        }
        // A null input gets no default.
        if (absent && (text == null || text.isEmpty())) {
            into.append(into.type().isText() ? text : null);
        } else {
            target.parser.parse(text, into);
        }
    }

    private int positionOf(String name, Schema schema) {
        return replaces && schema.find(name) >= 0 ? schema.find(name) : schema.size();
    }

    private static Schema put(Schema schema, int position, Field field) {
        return position < schema.size()
                ? schema.replace(position, field.withName(schema.field(position).name()))
                : schema.append(field);
    }
}
