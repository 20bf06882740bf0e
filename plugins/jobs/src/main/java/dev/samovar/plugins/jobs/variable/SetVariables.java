package dev.samovar.plugins.jobs.variable;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.VariableScope;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

@JobEntry(id = "SET_VARIABLES", summary = "Sets variables from a list and from a properties file.")
public record SetVariables(
        @Setting(value = "filename", expand = Expand.VARIABLES, help = "A properties file in UTF-8.")
        String fileName,

        @Setting("file_variable_type") Scope fileScope,

        @Setting(value = "replacevars", help = "Expands variables in the names and values now.")
        boolean expands,

        @Setting("fields/field") List<Assignment> assignments)
        implements EntryDefinition {

    public record Assignment(
            @Setting("variable_name") String name,

            @Setting(value = "variable_value", help = "Without one, the variable is removed.")
            String value,

            @Setting("variable_type") Scope scope) {}

    public enum Scope {
        @Codes(value = "JVM", fallback = true)
        JVM(VariableScope.TOP_LEVEL_RUN),
        CURRENT_JOB(VariableScope.NEAREST_JOB),
        PARENT_JOB(VariableScope.CALLING_JOB),
        ROOT_JOB(VariableScope.ROOT_JOB);

        private final VariableScope reach;

        Scope(VariableScope reach) {
            this.reach = reach;
        }
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        Map<String, String> loaded = fileName.isEmpty() ? Map.of() : load(context);
        loaded.forEach((name, value) -> set(name, value, fileScope, context));
        Set<String> seen = new HashSet<>(loaded.keySet());
        for (Assignment assignment : assignments) {
            // In Kettle, "replace variables" also decides whether a row may replace an earlier one.
            if (!assignment.name().isEmpty() && (seen.add(assignment.name()) || expands)) {
                set(
                        assignment.name(),
                        assignment.value().isEmpty() ? null : assignment.value(),
                        assignment.scope(),
                        context);
            }
        }
        return previous.withSuccess(true);
    }

    @Override
    public void review(Review review) {
        Variables variables = review.environment().variables().copy();
        BiConsumer<String, String> tell = (name, value) -> {
            String expanded = expands ? variables.expand(value) : value;
            review.setsVariable(expands ? variables.expand(name) : name, Optional.of(expanded));
            variables.set(name, expanded);
        };
        try {
            (fileName.isEmpty() ? Map.<String, String>of() : load(review.environment())).forEach(tell);
        } catch (SamovarException e) {
            // An earlier entry may write the file.
            review.setsAnyVariable();
        }
        assignments.stream()
                .filter(assignment ->
                        !assignment.name().isEmpty() && !assignment.value().isEmpty())
                .forEach(assignment -> tell.accept(assignment.name(), assignment.value()));
    }

    private void set(String name, @Nullable String value, Scope scope, EntryContext context) {
        Variables variables = context.variables();
        context.setVariable(
                expands ? variables.expand(name) : name,
                expands && value != null ? variables.expand(value) : value,
                scope.reach);
    }

    /** In the order of the file, so that a value may build on the lines above it. */
    private Map<String, String> load(Environment context) {
        Map<String, String> lines = new LinkedHashMap<>();
        Properties collector = new Properties() {
            @Override
            public synchronized @Nullable Object put(Object name, Object value) {
                return lines.put((String) name, (String) value);
            }
        };
        Path file = context.files().resolve(fileName);
        TextEncoding encoding = TextEncoding.of("UTF-8", context);
        try (InputStream bytes = Files.newInputStream(file)) {
            collector.load(encoding.reader(bytes));
            return lines;
        } catch (CharacterCodingException e) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE, file + " is not valid UTF-8. Save it in that encoding", e);
        } catch (IOException e) {
            throw SamovarException.io("read " + file, e);
        } catch (IllegalArgumentException e) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    file
                            + " has a backslash and a 'u' without four hex digits. Double each backslash in a Windows path",
                    e);
        }
    }
}
