package dev.samovar.kernel.check;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.xml.Element;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds file names that no run here can resolve: Windows paths elsewhere, and URLs that no plugin serves. */
final class ForeignNames {
    private static final Pattern FILE_TAG = Pattern.compile("(?i)file|folder");
    private static final Pattern FOREIGN = Pattern.compile("[A-Za-z]:[\\\\/]|[a-z][a-z0-9]+://");

    private ForeignNames() {}

    static Optional<SamovarException> problemWith(Element parent, Element setting, Environment environment) {
        try {
            if (FILE_TAG.matcher(setting.name().equals("name") ? parent.name() : setting.name())
                    .find()) {
                String name = environment.variables().expand(setting.text());
                if (FOREIGN.matcher(name).lookingAt()) {
                    environment.files().resolve(name);
                }
            }
            return Optional.empty();
        } catch (SamovarException e) {
            return Optional.of(e)
                    .filter(failure ->
                            failure.code() == ErrorCode.MISSING_PLUGIN || failure.code() == ErrorCode.MISSING_FILE);
        }
    }
}
