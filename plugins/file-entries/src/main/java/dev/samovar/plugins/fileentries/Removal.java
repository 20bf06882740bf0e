package dev.samovar.plugins.fileentries;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.variable.Variables;
import java.nio.file.Path;

/** Guards the names of what is to be deleted or moved away, where an empty variable would widen the choice. */
final class Removal {
    private static final String EMPTY = "\0";

    private Removal() {}

    /** The path for a name that is not yet expanded. It is refused if an empty variable stands for a folder in it. */
    static Path path(String name, Environment environment) {
        Variables variables = environment.variables();
        String expanded = variables.expandDefined(name);
        if (!expanded.equals(name)) {
            for (String part : markingEmpty(variables).expand(name).split("[/\\\\]", -1)) {
                if (part.contains(EMPTY) && part.replace(EMPTY, "").isBlank()) {
                    throw new SamovarException(
                            ErrorCode.UNDEFINED_VARIABLE,
                            "Nothing is removed from '" + name
                                    + "', because a variable that names a folder in it is empty");
                }
            }
        }
        return environment.files().resolve(expanded);
    }

    /** The expansion of a wildcard. It is refused if it is an empty variable, since that would match everything. */
    static String wildcard(String wildcard, Environment environment) {
        String expanded = environment.variables().expandDefined(wildcard);
        if (expanded.isEmpty() && !wildcard.isEmpty()) {
            throw new SamovarException(
                    ErrorCode.UNDEFINED_VARIABLE,
                    "Nothing is removed, because the wildcard '" + wildcard
                            + "' is an empty variable. Write .* for all files");
        }
        return expanded;
    }

    private static Variables markingEmpty(Variables variables) {
        Variables marked = variables.copy();
        variables.asMap().forEach((name, value) -> marked.set(name, value.isBlank() ? EMPTY : value));
        System.getenv().forEach((name, value) -> {
            if (value.isBlank()) {
                marked.set("env:" + name, EMPTY);
            }
        });
        return marked;
    }
}
