package dev.samovar.plugins.strings;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.Trim;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.library.strings.Markup;
import dev.samovar.library.strings.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

@Step(id = "StringOperations", summary = "Trims, pads, recases, escapes and cleans texts.")
public record StringOperations(
        @Setting(value = "fields/field", inject = "FIELDS") List<Line> lines) implements PureStep {
    private static final int MAX_PADDING = 1 << 24;

    /** The operations are applied in the order of the components. */
    public record Line(
            @Setting(value = "in_stream_name", inject = "FIELD_IN_STREAM")
            String source,

            @Setting(
                    value = "out_stream_name",
                    expand = Expand.VARIABLES,
                    inject = "FIELD_OUT_STREAM",
                    help = "Without one, the field itself is changed.")
            String target,

            @Setting(value = "trim_type", inject = "TRIM_TYPE")
            Trim trim,

            @Setting(value = "lower_upper", inject = "LOWER_UPPER")
            Case casing,

            @Setting(value = "padding_type", inject = "PADDING_TYPE")
            Side padding,

            @Setting(value = "pad_char", expand = Expand.VARIABLES, inject = "PADDING_CHAR")
            String filler,

            @Setting(value = "pad_len", expand = Expand.VARIABLES, inject = "PADDING_LENGTH")
            int length,

            @Setting(value = "init_cap", inject = "INIT_CAP")
            boolean capitalize,

            @Setting(value = "mask_xml", inject = "ESCAPE") Escape escape,
            @Setting(value = "digits", inject = "DIGITS") DigitRule digits,

            @Setting(value = "remove_special_characters", inject = "REMOVE_SPECIAL_CHARACTERS")
            Special special) {}

    public enum Case {
        @Codes({"none", ""})
        NONE,
        @Codes("lower")
        LOWER,
        @Codes("upper")
        UPPER
    }

    public enum Side {
        @Codes({"none", ""})
        NONE,
        @Codes("left")
        LEFT,
        @Codes("right")
        RIGHT
    }

    // Kettle 9 saves the dialog's labels, where older versions saved codes.
    public enum Escape {
        @Codes({"none", ""})
        NONE,
        @Codes({"escapexml", "Escape XML"})
        XML,
        @Codes({"cdata", "Use CDATA"})
        CDATA,
        @Codes({"unescapexml", "Unescape XML"})
        FROM_XML,
        @Codes({"escapesql", "Escape SQL"})
        SQL,
        @Codes({"escapehtml", "Escape HTML"})
        HTML,
        @Codes({"unescapehtml", "Unescape HTML"})
        FROM_HTML
    }

    public enum DigitRule {
        @Codes({"none", ""})
        NONE,
        @Codes({"digits_only", "only"})
        ONLY,
        @Codes({"remove_digits", "remove"})
        REMOVE
    }

    public enum Special {
        @Codes({"none", ""})
        NONE(""),
        @Codes({"cr", "carriage return (CR)"})
        CR("\r"),
        @Codes({"lf", "line feed (LF)"})
        LF("\n"),
        @Codes({"crlf", "CR+LF", "carriage return  & line feed", "carriage return & line feed"})
        CRLF("\r\n"),
        @Codes({"tab", "horizontal tab"})
        TAB("\t"),
        @Codes({"espace", "space"})
        SPACE(" ");

        private final String characters;

        Special(String characters) {
            this.characters = characters;
        }
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        FieldEdits fields = new FieldEdits(input, environment.conversions(), false);
        for (Line line : lines) {
            List<TextEdit> edits = edits(line);
            fields.add(
                    line.source,
                    line.target,
                    100,
                    line.padding == Side.NONE ? -1 : line.length,
                    (texts, current, rejects) -> {
                        Column result = texts;
                        for (TextEdit edit : edits) {
                            result = edit.applyTo(result, rejects, "StringOperations001", line.source);
                        }
                        return result;
                    });
        }
        return fields.binding();
    }

    private static List<TextEdit> edits(Line line) {
        List<TextEdit> edits = new ArrayList<>();
        if (line.trim != Trim.NONE) {
            edits.add(new Edits.Trimming(line.trim));
        }
        if (line.casing != Case.NONE) {
            edits.add(new Edits.Casing(line.casing == Case.UPPER, Locale.getDefault()));
        }
        if (line.padding != Side.NONE && !line.filler.isEmpty() && line.length > 0) {
            if (line.length > MAX_PADDING) {
                throw SamovarException.invalid("pad_len", "is " + line.length + ", and can be at most " + MAX_PADDING);
            }
            edits.add(new Edits.Padding(line.padding == Side.LEFT, line.filler, line.length));
        }
        if (line.capitalize) {
            edits.add(new Edits.Capitalizing());
        }
        switch (line.escape) {
            case NONE -> {}
            case XML -> edits.add(Markup::escapeXml);
            case CDATA -> edits.add(text -> text.isEmpty() ? text : Texts.cdata(text));
            case FROM_XML -> edits.add(Markup::unescapeXml);
            case SQL -> edits.add(Texts::escapeSql);
            case HTML -> edits.add(Markup::escapeHtml);
            case FROM_HTML -> edits.add(Markup::unescapeHtml);
        }
        if (line.digits != DigitRule.NONE) {
            edits.add(text -> text.isEmpty() ? text : Texts.digits(text, line.digits == DigitRule.ONLY));
        }
        if (line.special != Special.NONE) {
            edits.add(text -> Texts.without(text, line.special.characters));
        }
        return edits;
    }
}
