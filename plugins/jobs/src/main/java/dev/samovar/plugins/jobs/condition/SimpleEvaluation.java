package dev.samovar.plugins.jobs.condition;

import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import dev.samovar.plugins.jobs.call.RowText;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;

@JobEntry(id = "SIMPLE_EVAL", summary = "Tests a variable, or a field of the first result row.")
public record SimpleEvaluation(
        @Setting("valuetype") Source source,

        @Setting(value = "fieldname", expand = Expand.VARIABLES)
        String field,

        @Setting(value = "variablename", help = "A name, or any text with variables in it.")
        String variable,

        @Setting(value = "successwhenvarset", help = "Tests only whether the variable is defined.")
        boolean testsDefined,

        @Setting("fieldtype") Type type,
        @Setting(value = "mask", expand = Expand.VARIABLES) String dateMask,
        @Setting("successcondition") TextTest textTest,
        @Setting(".") Comparison comparison,

        @Setting(value = "successbooleancondition", byDefault = "true")
        boolean wantedTruth)
        implements EntryDefinition {

    public enum Source {
        @Codes(value = "field", fallback = true)
        FIELD,
        @Codes("variable")
        VARIABLE
    }

    public enum Type {
        @Codes(value = "string", fallback = true)
        STRING,
        @Codes("number")
        NUMBER,
        @Codes("datetime")
        DATE,
        @Codes("boolean")
        BOOLEAN
    }

    public enum TextTest {
        @Codes(value = "equal", fallback = true)
        EQUAL,
        @Codes("different")
        DIFFERENT,
        @Codes("contains")
        CONTAINS,
        @Codes("notcontains")
        LACKS,
        @Codes("startswith")
        STARTS_WITH,
        @Codes("notstatwith")
        STARTS_OTHERWISE,
        @Codes("endswith")
        ENDS_WITH,
        @Codes("notendwith")
        ENDS_OTHERWISE,
        @Codes("regexp")
        MATCHES,
        @Codes("inlist")
        IN_LIST,
        @Codes("notinlist")
        NOT_IN_LIST
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        if (source == Source.FIELD) {
            if (previous.batches().isEmpty()) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA, "There is no result row to take the field '" + field + "' from");
            }
            return previous.withSuccess(
                    holdsFor(RowText.of(previous.batches().get(0).row(0), field, context), context));
        }
        if (variable.isEmpty()) {
            throw SamovarException.invalid("variablename", "is empty");
        }
        Variables variables = context.variables();
        boolean isPlainName = !variable.contains("${") && !variable.contains("%%") && !variable.contains("$[");
        String reference = isPlainName ? "${" + variable + "}" : variable;
        Optional<String> name = Variables.firstReference(reference);
        boolean undefined = name.isPresent()
                && name.get().length() + "${}".length() >= reference.strip().length() - 1
                && variables.get(name.get()) == null;
        if (testsDefined) {
            return previous.withSuccess(!undefined);
        }
        // Kettle's way to ask whether a variable is missing or empty.
        boolean asksForEmpty = type == Type.STRING
                && textTest == TextTest.EQUAL
                && comparison.value().isEmpty();
        return previous.withSuccess((undefined && asksForEmpty) || holdsFor(variables.expand(reference), context));
    }

    private boolean holdsFor(String text, Environment environment) {
        return switch (type) {
            case STRING -> holdsForText(text, comparison.value());
            case NUMBER -> comparison.holdsFor(Comparison.number(text), Comparison::number);
            case DATE -> comparison.holdsFor(date(text, environment), other -> date(other, environment));
            case BOOLEAN -> truth(text) == wantedTruth;
        };
    }

    private boolean holdsForText(String text, String other) {
        return switch (textTest) {
            case EQUAL -> text.equals(other);
            case DIFFERENT -> !text.equals(other);
            case CONTAINS -> text.contains(other);
            case LACKS -> !text.contains(other);
            case STARTS_WITH -> text.startsWith(other);
            case STARTS_OTHERWISE -> !text.startsWith(other);
            case ENDS_WITH -> text.endsWith(other);
            case ENDS_OTHERWISE -> !text.endsWith(other);
            case MATCHES -> matches(text, other);
            case IN_LIST -> comparison.items().anyMatch(text::equals);
            case NOT_IN_LIST -> comparison.items().noneMatch(text::equals);
        };
    }

    private static boolean matches(String text, String expression) {
        try {
            return text.matches(expression);
        } catch (PatternSyntaxException e) {
            throw SamovarException.invalid("comparevalue", "is not a regular expression: " + e.getDescription());
        }
    }

    private static boolean truth(String text) {
        if (text.isEmpty()) {
            throw Comparison.unreadable(text, "true or false");
        }
        return ValueParser.isTrue(text);
    }

    private Instant date(String text, Environment environment) {
        try {
            SimpleDateFormat format = dateMask.isEmpty() ? new SimpleDateFormat() : new SimpleDateFormat(dateMask);
            format.setLenient(environment.variables().isLenient());
            return format.parse(text).toInstant();
        } catch (ParseException | IllegalArgumentException e) {
            throw Comparison.unreadable(text, "a date in the mask '" + dateMask + "'");
        }
    }
}
