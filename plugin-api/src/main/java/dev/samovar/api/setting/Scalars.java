package dev.samovar.api.setting;

import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.util.Optional;
import java.util.Set;

/** Reads the settings that are a single text. */
final class Scalars {
    private static final Set<Class<?>> PLAIN = Set.of(
            String.class,
            boolean.class,
            Boolean.class,
            int.class,
            Integer.class,
            long.class,
            Long.class,
            double.class,
            Double.class);

    private Scalars() {}

    static boolean supports(Class<?> type) {
        return type.isEnum() || PLAIN.contains(type);
    }

    static Object read(Class<?> type, Setting setting, String saved, Variables variables) {
        String text = saved.isEmpty() ? setting.byDefault() : saved;
        text = switch (setting.expand()) {
            case NEVER -> text;
            case VARIABLES -> variables.expand(text);
            case DEFINED_VARIABLES -> variables.expandDefined(text);
            case PASSWORD -> Passwords.reveal(text, variables);
        };
        if (type == String.class) {
            return text;
        }
        text = text.isBlank() ? setting.byDefault() : text.strip();
        if (type == boolean.class || type == Boolean.class) {
            return Element.isYes(text);
        }
        if (type == ValueType.class) {
            return ValueType.parse(text);
        }
        if (type == Trim.class) {
            return Trim.parse(text);
        }
        return type.isEnum() ? constant(type, setting, text) : number(type, setting, text.isEmpty() ? "0" : text);
    }

    /** What takes the place of a text that could not be read, so that the other settings can still be looked at. */
    static Object standIn(Class<?> type, Setting setting, String saved) {
        if (type == String.class) {
            return saved;
        }
        try {
            return read(type, setting, "", new Variables());
        } catch (SamovarException e) {
            return type.getEnumConstants()[0]; // Only an enum can lack a default.
        }
    }

    static SamovarException undefined(String variable, String setting) {
        return new SamovarException(
                        ErrorCode.UNDEFINED_VARIABLE,
                        "The variable " + variable + " in <" + setting + "> is not defined")
                .about(setting);
    }

    private static Object constant(Class<?> type, Setting setting, String text) {
        Object constant = EnumCodes.of(type).find(text);
        if (constant == null) {
            throw wrong(
                    setting,
                    text,
                    "one of " + String.join(", ", EnumCodes.of(type).choices()));
        }
        return constant;
    }

    private static Object number(Class<?> type, Setting setting, String text) {
        boolean fractional = type == double.class || type == Double.class;
        try {
            if (fractional) {
                return Double.valueOf(text);
            }
            if (type == long.class || type == Long.class) {
                return Long.valueOf(text);
            }
            return Integer.valueOf(text);
        } catch (NumberFormatException e) {
            throw wrong(setting, text, fractional ? "a number" : "a whole number");
        }
    }

    private static SamovarException wrong(Setting setting, String text, String wanted) {
        Optional<String> undefined = Variables.firstReference(text);
        if (undefined.isPresent() && setting.expand() != Expand.NEVER) {
            return undefined(undefined.get(), setting.value()[0]);
        }
        return SamovarException.invalid(setting.value()[0], "is '" + text + "', and must be " + wanted);
    }
}
