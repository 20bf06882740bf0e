package dev.samovar.plugins.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Regions;
import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.FieldName;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.library.strings.Texts;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;

@Step(id = "CheckSum", summary = "Adds a checksum or digest of the chosen fields.")
@NoEffect(
        value = "oldChecksumBehaviour",
        inject = "OLD_CHECKSUM_BEHAVIOR",
        because = "Kettle 9 reads <evaluationMethod> instead")
public record CheckSum(
        @Setting(value = "checksumtype", byDefault = "CRC32", inject = "TYPE")
        Algorithm algorithm,

        @Setting(value = "resultfieldName", expand = Expand.VARIABLES, inject = "RESULT_FIELD")
        String name,

        @Setting(value = "resultType", inject = "RESULT_TYPE", help = "For digests. CRC32 and ADLER32 give an Integer.")
        Form form,

        @Setting(
                value = "compatibilityMode",
                byDefault = "Y",
                inject = "COMPATIBILITY_MODE",
                help = "Writes hexadecimal as Kettle 4.1 did, which loses bits.")
        boolean oldHex,

        @Setting(
                value = "evaluationMethod",
                inject = "EVALUATION_METHOD",
                help = "PENTAHO_STRINGS uses the fields' masks; the others use Java's texts.")
        String method,

        @Setting(value = "fieldSeparatorString", inject = "FIELD_SEPARATOR_STRING")
        String separator,

        @Setting(value = "fields/field", inject = "FIELDS", help = "With none, all fields.")
        List<FieldName> fields)
        implements PureStep {

    public enum Algorithm {
        CRC32,
        ADLER32,
        MD5,
        @Codes("SHA-1")
        SHA1,
        @Codes("SHA-256")
        SHA256
    }

    public enum Form {
        @Codes(value = "string", fallback = true)
        DECIMAL,
        @Codes("hexadecimal")
        HEXADECIMAL,
        @Codes("binary")
        BINARY
    }

    @FunctionalInterface
    private interface Summer {
        void append(Utf8Buffer message, ColumnBuilder into);
    }

    @FunctionalInterface
    private interface Part {
        void write(Column column, int row, Utf8Buffer message);
    }

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        if (name.isEmpty()) {
            throw SamovarException.invalid("resultfieldName", "is empty");
        }
        int[] indexes = FieldName.indexesOrAll(fields, input);
        Part[] parts = new Part[indexes.length];
        Arrays.setAll(parts, i -> part(input.field(indexes[i]), environment));
        boolean numeric = algorithm == Algorithm.CRC32 || algorithm == Algorithm.ADLER32;
        ValueType type = numeric ? ValueType.INTEGER : form == Form.BINARY ? ValueType.BINARY : ValueType.STRING;
        Summer summer = numeric ? checksum() : digest();
        Schema output = input.append(Field.of(name, type));
        byte[] between = separator.getBytes(UTF_8);
        Utf8Buffer message = new Utf8Buffer(256);
        return new Binding(output, (batch, outputs) -> {
            ColumnBuilder sums = new ColumnBuilder(type, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                message.clear();
                for (int i = 0; i < parts.length; i++) {
                    message.append(between, 0, i == 0 ? 0 : between.length);
                    parts[i].write(batch.column(indexes[i]), row, message);
                }
                summer.append(message, sums);
            }
            outputs.emit(batch.append(output, sums.build()));
        });
    }

    private Part part(Field field, Environment environment) {
        String chosen = method.isEmpty()
                ? environment.variables().get("KETTLE_DEFAULT_CHECKSUM_EVALUATION_METHOD", "")
                : method;
        boolean masked = chosen.equalsIgnoreCase("PENTAHO_STRINGS");
        boolean spellsNull = masked || chosen.equalsIgnoreCase("NATIVE_STRINGS");
        // Java's text of a String or an Integer is what an untouched field of that type writes.
        boolean direct = masked || field.type().isText() || field.type() == ValueType.INTEGER;
        ValueFormatter formatter = environment
                .conversions()
                .formatter(masked ? field : Field.of(field.name(), field.type()).withMask("0"));
        if (field.type() == ValueType.DATE && !masked) {
            Regions.loadZoneNames(TimeZone.getDefault(), Locale.US);
        }
        Charset charset = FileAccess.charset("");
        boolean utf8 = charset.equals(UTF_8);
        return (column, row, message) -> {
            if (column.isNull(row)) {
                message.append(spellsNull ? "null" : "");
            } else if (direct && utf8) {
                formatter.write(column, row, message);
            } else {
                Object value = masked ? formatter.format(column, row) : column.get(row);
                message.append(
                        value instanceof byte[] bytes
                                ? bytes
                                : String.valueOf(value).getBytes(charset));
            }
        };
    }

    private Summer checksum() {
        Checksum checksum = algorithm == Algorithm.CRC32 ? new CRC32() : new Adler32();
        return (message, into) -> {
            checksum.reset();
            checksum.update(message.bytes(), 0, message.size());
            into.appendLong(checksum.getValue());
        };
    }

    private Summer digest() {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance(algorithm.name().replace("SHA", "SHA-"));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
        return (message, into) -> {
            digest.update(message.bytes(), 0, message.size());
            into.append(present(digest.digest()));
        };
    }

    private Object present(byte[] digest) {
        return switch (form) {
            case BINARY -> digest;
            case HEXADECIMAL ->
                oldHex && algorithm != Algorithm.SHA256
                        ? Texts.toHex(new String(digest, FileAccess.charset("")), 2)
                        : HexFormat.of().formatHex(digest);
            case DECIMAL -> {
                StringJoiner numbers = new StringJoiner("-");
                for (byte value : digest) {
                    numbers.add(Integer.toString(value & 0xFF));
                }
                yield numbers.toString();
            }
        };
    }
}
