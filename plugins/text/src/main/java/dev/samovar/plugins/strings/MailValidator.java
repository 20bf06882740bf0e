package dev.samovar.plugins.strings;

import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Step(id = "MailValidator", summary = "Checks the syntax of e-mail addresses.")
@NoEffect(
        value = {"timeout", "defaultSMTP", "emailSender", "defaultSMTPField", "isdynamicDefaultSMTP"},
        because = "only the SMTP check uses it")
public record MailValidator(
        @Setting("emailfield") String source,

        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String result,

        @Setting(value = "ResultAsString", help = "Gives one of two texts, and not a Boolean.")
        boolean asText,

        @Setting(value = "emailValideMsg", expand = Expand.VARIABLES)
        String whenValid,

        @Setting(value = "emailNotValideMsg", expand = Expand.VARIABLES)
        String whenInvalid,

        @Setting(value = "errorsFieldName", expand = Expand.VARIABLES)
        String reasonField,

        @Setting("smtpCheck") boolean asksServer)
        implements PureStep {
    /** RFC 5321 allows no longer address. */
    private static final int MAX_LENGTH = 254;

    private static final String ATOM = "[!-~&&[^()<>@,;:\\\\\".\\[\\]]]++";
    private static final String WORD = "(?:" + ATOM + "|\"[ -~&&[^\"]]*+\")";
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|[01]?\\d?\\d)";
    private static final String ADDRESS = "\\s*+" + WORD + "(?:\\." + WORD + ")*+@(?:\\[" + OCTET + "(?:\\." + OCTET
            + "){3}\\]|(?:" + ATOM + "\\.)++(?:[a-zA-Z]{2,}|xn--[a-zA-Z0-9-]+))\\s*";

    public MailValidator {
        if (asksServer) {
            throw SamovarException.unsupported("smtpCheck", "Samovar checks the syntax only, and asks no mail server");
        }
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        if (result.isEmpty()) {
            throw SamovarException.invalid("resultfieldname", "is empty");
        }
        int index = input.indexOf(source);
        ValueFormatter reader = environment.conversions().formatter(input.field(index));
        Field text = Field.of(result, ValueType.STRING).withSize(100, -1);
        Field verdict = asText ? text : Field.of(result, ValueType.BOOLEAN);
        Schema output =
                reasonField.isEmpty() ? input.append(verdict) : input.append(verdict, text.withName(reasonField));
        Matcher syntax = Pattern.compile(ADDRESS).matcher("");
        return new Binding(output, (batch, outputs) -> {
            BatchBuilder added =
                    new BatchBuilder(Schema.of(output.fields().subList(input.size(), output.size())), batch.size());
            for (int row = 0; row < batch.size(); row++) {
                String reason = fault(reader.format(batch.column(index), row), syntax);
                added.add(asText ? reason == null ? whenValid : whenInvalid : Boolean.valueOf(reason == null), reason);
            }
            outputs.emit(batch.append(output, added.build().columns().toArray(new Column[0])));
        });
    }

    private static @Nullable String fault(@Nullable String address, Matcher syntax) {
        if (address == null || address.isEmpty()) {
            return "There is no address";
        }
        return address.length() <= MAX_LENGTH && syntax.reset(address).matches()
                ? null
                : "'" + address + "' is no e-mail address";
    }
}
