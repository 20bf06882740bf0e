package dev.samovar.plugins.jobs.call;

import dev.samovar.api.run.Call;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.variable.Variables;
import java.util.LinkedHashMap;
import java.util.Map;

/** The parameters and variables that a transformation entry, a mapping or an executor hands to the file it runs. */
public final class PassedValues {
    private final Variables caller;
    private final Variables topLevel;
    private final Map<String, String> listed = new LinkedHashMap<>();

    public PassedValues(RunContext context) {
        this(context.variables(), context);
    }

    PassedValues(Variables variables, RunContext context) {
        caller = variables.copy();
        topLevel = context.topLevelVariables();
    }

    /** Passes a value as it is. The texts that are passed after it can refer to it. */
    public void put(String name, String value) {
        listed.put(name, value);
        caller.set(name, value);
    }

    /** Passes a text with its variables expanded. A blank one stands for the caller's variable of that name. */
    public void putExpanded(String name, String text) {
        String value = caller.expand(text);
        if (!name.isEmpty()) {
            put(name, value.isBlank() ? caller.get(name, value) : value);
        }
    }

    /** Each listed value becomes the file's parameter of that name, or else a variable. */
    public Call to(KettleFile file, boolean passesAll) {
        Call call = new Call(file).inheritFrom(caller).inheritVariables(passesAll);
        if (passesAll) {
            for (KettleFile.Parameter declared : file.parameters()) {
                call.parameter(declared.name(), caller.get(declared.name(), ""));
            }
        } else {
            // Kettle still hands on the caller's values of the names that every file knows.
            caller.asMap().forEach((name, value) -> {
                if (name.startsWith("Internal.Job.") || topLevel.get(name) != null) {
                    call.variable(name, value);
                }
            });
        }
        listed.forEach((name, value) -> call.parameter(name, value).variable(name, value));
        return call;
    }
}
