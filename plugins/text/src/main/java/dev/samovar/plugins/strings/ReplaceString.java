package dev.samovar.plugins.strings;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.Patterns;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Step(id = "ReplaceString", summary = "Replaces a text or a regular expression wherever it occurs in a field.")
public record ReplaceString(
        @Setting(value = "fields/field", inject = "FIELDS") List<Rule> rules) implements PureStep {
    private static final String ERROR_CODE = "ReplaceString001";

    public record Rule(
            @Setting(value = "in_stream_name", inject = "FIELD_IN_STREAM")
            String source,

            @Setting(
                    value = "out_stream_name",
                    expand = Expand.VARIABLES,
                    inject = "FIELD_OUT_STREAM",
                    help = "Without one, the field itself is changed.")
            String target,

            @Setting(value = "use_regex", inject = "USE_REGEX")
            boolean regex,

            @Setting(value = "replace_string", expand = Expand.VARIABLES, inject = "REPLACE_STRING")
            String search,

            @Setting(
                    value = "replace_by_string",
                    expand = Expand.VARIABLES,
                    inject = "REPLACE_BY",
                    help = "$1 is a group, and a backslash escapes.")
            String replacement,

            @Setting(value = "set_empty_string", inject = "EMPTY_STRING")
            boolean emptyString,

            @Setting(
                    value = "replace_field_by_string",
                    inject = "REPLACE_WITH_FIELD",
                    help = "The field that holds the replacement.")
            String replacementField,

            @Setting(value = "whole_word", inject = "REPLACE_WHOLE_WORD")
            boolean wholeWord,

            @Setting(value = "case_sensitive", inject = "CASE_SENSITIVE")
            boolean caseSensitive,

            @Setting(
                    value = "is_unicode",
                    inject = "IS_UNICODE",
                    help = "Lets \\w and case apply to all letters, not only ASCII.")
            boolean unicode) {

        Pattern pattern() {
            String expression = regex ? search : Pattern.quote(search);
            // From Java 19 on, a plain \b takes an accented letter for the end of a word.
            String boundary = wholeWord ? "(?U:\\b)" : "";
            return Patterns.compile(
                    boundary + expression + boundary,
                    (caseSensitive ? 0 : Pattern.CASE_INSENSITIVE) | (unicode ? Pattern.UNICODE_CHARACTER_CLASS : 0));
        }
    }

    @Override
    public void check(Environment environment) {
        rules.forEach(Rule::pattern);
    }

    @Override
    public void review(Review review) {
        if (!review.environment().conversions().isLenient()
                && rules.stream()
                        .anyMatch(rule ->
                                !rule.regex() && !rule.replacementField().isEmpty())) {
            review.differs(
                    "Kettle drops backslashes from a replacement that comes from a field. Here it is used as it is");
        }
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        FieldEdits fields = new FieldEdits(input, environment.conversions(), true);
        for (Rule rule : rules) {
            FieldEdits.Work work = rule.replacementField.isEmpty() || rule.emptyString
                    ? byText(rule)
                    : byField(rule, input, environment.conversions());
            fields.add(rule.source, rule.target, -1, -1, work);
        }
        return fields.binding();
    }

    private static FieldEdits.Work byText(Rule rule) {
        String given = rule.emptyString ? "" : rule.replacement;
        // Kettle fails on a lone $ or backslash even where no regular expression was asked for.
        boolean literal = !rule.regex && !given.matches("(?s)(?:[^\\\\$]|\\\\.|\\$0)*+");
        Replacer replacer = new Replacer(rule.pattern(), literal ? Matcher.quoteReplacement(given) : given);
        return (texts, current, rejects) -> replacer.applyTo(texts, rejects, ERROR_CODE, rule.source);
    }

    private static FieldEdits.Work byField(Rule rule, Schema input, Conversions conversions) {
        int index = input.indexOf(rule.replacementField);
        ValueFormatter formatter = conversions.formatter(input.field(index));
        Matcher matcher = rule.pattern().matcher("");
        boolean literal = !rule.regex && !conversions.isLenient();
        return (texts, current, rejects) ->
                rejects.compute(ValueType.STRING, texts.size(), ERROR_CODE, rule.source, (row, into) -> {
                    String text = (String) texts.get(row);
                    String replacement = formatter.format(current[index], row);
                    if (text == null || replacement == null) {
                        // A null replaces only a text that matches as a whole.
                        into.appendString(text == null || matcher.reset(text).matches() ? null : text);
                    } else {
                        into.appendString(Replacer.replace(
                                matcher, text, literal ? Matcher.quoteReplacement(replacement) : replacement));
                    }
                });
    }
}
