package dev.samovar.kernel.check;

import dev.samovar.api.run.Call;
import dev.samovar.api.run.KettleFile;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.PluginContext;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The parameters and variables that one step or job entry hands to the files that it calls. */
final class Passing {
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final Map<String, String> variables = new LinkedHashMap<>();

    void parameter(String name, Optional<String> value) {
        parameters.put(name, value.orElseGet(() -> RunTimeValues.standInFor(name)));
    }

    void variable(String name, Optional<String> value) {
        variables.put(name, value.orElseGet(() -> RunTimeValues.standInFor(name)));
    }

    boolean setsVariable(String name) {
        return variables.containsKey(name);
    }

    /** The called file's run, which is not started. It inherits all that it might, so that no variable is missed wrongly. */
    FileRun to(KettleFile called, PluginContext caller, Examination examination) {
        Call call = new Call(called);
        Set<String> declared = new HashSet<>();
        for (KettleFile.Parameter parameter : called.parameters()) {
            declared.add(parameter.name());
            call.parameter(
                    parameter.name(),
                    variables.getOrDefault(parameter.name(), caller.variables().get(parameter.name(), "")));
        }
        parameters.forEach((name, value) -> {
            call.parameter(name, value);
            if (!declared.contains(name)) {
                examination.add(
                        setsVariable(name) ? Finding.Severity.NOTE : Finding.Severity.WARNING,
                        Finding.UNDECLARED_PARAMETER,
                        called.path().getFileName() + " does not declare the parameter " + name
                                + (setsVariable(name)
                                        ? ", and gets it as a plain variable"
                                        : ", so the value is dropped. Declare it there"));
            }
        });
        variables.forEach(call::variable);
        return caller.fileRun().child(call, caller.variables(), caller.stopSignal());
    }
}
