package dev.samovar.plugins.strings;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.library.strings.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Step(id = "CreditCardValidator", summary = "Checks the check digit of card numbers, and names their issuers.")
public record CreditCardValidator(
        @Setting("fieldname") String source,

        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String result,

        @Setting(value = "cardtype", expand = Expand.VARIABLES)
        String issuerField,

        @Setting(value = "notvalidmsg", expand = Expand.VARIABLES)
        String reasonField,

        @Setting(value = "onlydigits", help = "First takes out all that is not a digit.")
        boolean cleans)
        implements PureStep {

    /** The first issuer whose prefix fits decides: a number of another length then has none. */
    private record Issuer(String name, Pattern prefix, Set<Integer> lengths) {
        Issuer(String name, String prefix, Integer... lengths) {
            this(name, Pattern.compile(prefix), Set.of(lengths));
        }
    }

    // The names are values in users' data, so they are spelt as Kettle spells them.
    private static List<Issuer> issuers() {
        return List.of(
                new Issuer("Switch", "4903|4905|4911|4936|6333|6759", 16, 18, 19),
                new Issuer("Laser", "6304|6706|6771|6709", 16, 17, 18, 19),
                new Issuer("Visa", "4", 13, 16),
                new Issuer("Mastercard", "5[1-5]", 16),
                new Issuer("American Express", "3[47]", 15),
                new Issuer("En Route", "2014|2149", 15),
                new Issuer("Diner's CLub/Carte Blanche", "3[68]|30[0-5]", 14),
                new Issuer("Discover", "6011", 16),
                new Issuer("JCB1", "3", 16),
                new Issuer("JCB2", "2131|1800", 15),
                new Issuer("BankCard", "5610", 16),
                new Issuer("Maestro", "5018|5020|5038|6761|6763", 12, 13, 14, 15, 16, 17, 18, 19),
                new Issuer("Solo", "6334|6767", 16, 18, 19),
                new Issuer("Airplus", "1[29]2"),
                new Issuer("Voyager", "8699", 15));
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        if (result.isEmpty()) {
            throw SamovarException.invalid("resultfieldname", "is empty");
        }
        int index = input.indexOf(source);
        ValueFormatter reader = environment.conversions().formatter(input.field(index));
        Schema all = Schema.of(
                Field.of(result, ValueType.BOOLEAN),
                Field.of(issuerField, ValueType.STRING),
                Field.of(reasonField, ValueType.STRING));
        int[] wanted = IntStream.range(0, all.size())
                .filter(i -> !all.field(i).name().isEmpty())
                .toArray();
        Schema output = input.append(all.project(wanted).fields());
        List<Issuer> issuers = issuers();
        return new Binding(output, (batch, outputs) -> {
            BatchBuilder verdicts = new BatchBuilder(all, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                String text = reader.format(batch.column(index), row);
                String number = cleans && text != null ? Texts.digits(text, true) : text;
                String fault = fault(number);
                verdicts.add(fault == null, fault == null ? issuerOf(requireNonNull(number), issuers) : null, fault);
            }
            outputs.emit(batch.append(
                    output,
                    Arrays.stream(wanted).mapToObj(verdicts.build()::column).toArray(Column[]::new)));
        });
    }

    private static @Nullable String fault(@Nullable String number) {
        if (number == null || number.isEmpty()) {
            return "There is no card number";
        }
        int sum = 0;
        for (int i = 0; i < number.length(); i++) {
            int digit = number.charAt(number.length() - 1 - i) - '0';
            if (digit < 0 || digit > 9) {
                return "The card number holds more than digits";
            }
            sum += i % 2 == 0 ? digit : digit * 2 % 10 + digit / 5;
        }
        if (number.length() < 4) {
            return "The card number is too short";
        }
        return sum % 10 == 0 ? null : "The check digit is wrong";
    }

    private static @Nullable String issuerOf(String number, List<Issuer> issuers) {
        for (Issuer issuer : issuers) {
            if (issuer.prefix.matcher(number).lookingAt()) {
                return issuer.lengths.isEmpty() || issuer.lengths.contains(number.length()) ? issuer.name : null;
            }
        }
        return null;
    }
}
