package dev.samovar.plugins.strings;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Step(id = "StringCut", summary = "Cuts a part out of texts.")
public record StringCut(
        @Setting(value = "fields/field", inject = "FIELDS") List<Cut> cuts) implements PureStep {

    /** Other signs than these, or two zeros, leave the text whole, as in Kettle. */
    record Cut(
            @Setting(value = "in_stream_name", inject = "FIELD_IN_STREAM")
            String source,

            @Setting(
                    value = "out_stream_name",
                    expand = Expand.VARIABLES,
                    inject = "FIELD_OUT_STREAM",
                    help = "Without one, the field itself is changed.")
            String target,

            @Setting(value = "cut_from", expand = Expand.VARIABLES, inject = "CUT_FROM", help = "Counted from 0.")
            int from,

            @Setting(
                    value = "cut_to",
                    expand = Expand.VARIABLES,
                    inject = "CUT_TO",
                    help = "If negative, both count from the end: 0 to -2 is the last two.")
            int to)
            implements TextEdit {

        @Override
        public @Nullable String apply(String text) {
            int length = text.length();
            return givesNull(length) ? null : text.substring(start(length), end(length));
        }

        @Override
        public boolean append(byte[] bytes, int start, int end, Utf8Buffer out) {
            int length = end - start;
            if (givesNull(length) || !Utf8.isAscii(bytes, start, end)) {
                return false;
            }
            out.append(bytes, start + start(length), start + end(length));
            return true;
        }

        private boolean givesNull(int length) {
            if (length == 0) {
                return false;
            }
            if (from >= 0 && to >= 0) {
                return from > length || to < from;
            }
            return from < 0 && to < 0 && (from < -length || from < to);
        }

        private int start(int length) {
            if (from >= 0 && to > 0) {
                return Math.min(from, length);
            }
            return from <= 0 && to < 0 ? Math.max(0, length + to) : 0;
        }

        private int end(int length) {
            if (from >= 0 && to > 0) {
                return Math.min(to, length);
            }
            return from <= 0 && to < 0 ? Math.max(0, length + from) : length;
        }
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        FieldEdits fields = new FieldEdits(input, environment.conversions(), false);
        for (Cut cut : cuts) {
            fields.add(
                    cut.source,
                    cut.target,
                    100,
                    -1,
                    (texts, current, rejects) -> cut.applyTo(texts, rejects, "StringCut001", cut.source));
        }
        return fields.binding();
    }
}
