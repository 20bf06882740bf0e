package org.pentaho.di.base;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Log;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.logging.RunObject;
import org.pentaho.di.repository.Repository;

/** The name and the named parameters of a transformation or job. */
public abstract class ParameterSpace extends RunObject {
    private final KettleFile file;
    private final Map<String, String> values = new ConcurrentHashMap<>();

    protected ParameterSpace(
            Environment environment,
            KettleFile file,
            dev.samovar.api.variable.Variables variables,
            Map<String, String> passed) {
        super(environment, variables);
        this.file = file;
        values.putAll(passed);
    }

    protected final KettleFile file() {
        return file;
    }

    protected final Map<String, String> parameterValues() {
        return values;
    }

    public String getName() {
        return file.name();
    }

    @Override
    public String getObjectName() {
        return getName();
    }

    /** Always null, as in a Kettle that runs a file. */
    public @Nullable Repository getRepository() {
        return null;
    }

    public String getFilename() {
        return file.path().toString();
    }

    @Override
    protected Log destination() {
        return super.destination().withSubject(getName());
    }

    public String[] listParameters() {
        return file.parameters().stream()
                .map(KettleFile.Parameter::name)
                .sorted()
                .toArray(String[]::new);
    }

    /** What was passed, which is "" if nothing was, or null if there is no such parameter. */
    public @Nullable String getParameterValue(String name) {
        return declared(name).map(parameter -> values.getOrDefault(name, "")).orElse(null);
    }

    public @Nullable String getParameterDefault(String name) {
        return declared(name).map(KettleFile.Parameter::defaultValue).orElse(null);
    }

    public @Nullable String getParameterDescription(String name) {
        return declared(name).map(KettleFile.Parameter::description).orElse(null);
    }

    public void setParameterValue(String name, @Nullable String value) {
        values.put(name, Const.nullToEmpty(value));
    }

    /** Sets each parameter's variable to its value, or else its default. */
    public void activateParameters() {
        file.parameters()
                .forEach(parameter -> setVariable(
                        parameter.name(), Const.NVL(values.get(parameter.name()), parameter.defaultValue())));
    }

    private Optional<KettleFile.Parameter> declared(String name) {
        return file.parameters().stream()
                .filter(parameter -> parameter.name().equals(name))
                .findFirst();
    }
}
