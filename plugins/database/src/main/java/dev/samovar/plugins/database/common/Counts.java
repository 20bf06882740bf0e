package dev.samovar.plugins.database.common;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Variables;

/** Reads the settings that are numbers, but that files often fill with an optional variable. */
public final class Counts {
    private Counts() {}

    /** As in Kettle, an empty setting or an undefined variable gives the default. Other text is an error. */
    public static int parse(String setting, String text, int otherwise) {
        if (text.isBlank() || Variables.firstReference(text).isPresent()) {
            return otherwise;
        }
        try {
            return Integer.parseInt(text.strip());
        } catch (NumberFormatException e) {
            throw SamovarException.invalid(setting, "is '" + text + "', and must be a whole number");
        }
    }
}
