package org.pentaho.di.core.variables;

import dev.samovar.api.convert.ValueParser;
import dev.samovar.library.kettle.UserCodeScope;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public class Variables implements VariableSpace {
    private dev.samovar.api.variable.Variables values;
    private @Nullable VariableSpace parent;

    public Variables() {
        this(new dev.samovar.api.variable.Variables());
    }

    /** A live view. */
    protected Variables(dev.samovar.api.variable.Variables values) {
        this.values = values;
    }

    public static VariableSpace getADefaultVariableSpace() {
        return new Variables(UserCodeScope.run().topLevelVariables().copy());
    }

    protected final dev.samovar.api.variable.Variables variableValues() {
        return values;
    }

    @Override
    public void initializeVariablesFrom(@Nullable VariableSpace parent) {
        this.parent = parent;
        copyVariablesFrom(parent);
    }

    @Override
    public void copyVariablesFrom(@Nullable VariableSpace other) {
        if (other != null) {
            for (String name : other.listVariables()) {
                setVariable(name, other.getVariable(name));
            }
        }
    }

    @Override
    public void shareVariablesWith(VariableSpace other) {
        if (other instanceof Variables shared) {
            values = shared.values;
        } else {
            copyVariablesFrom(other);
        }
    }

    @Override
    public @Nullable VariableSpace getParentVariableSpace() {
        return parent;
    }

    @Override
    public void setVariable(String name, @Nullable String value) {
        values.set(name, value);
    }

    @Override
    public @Nullable String getVariable(String name, @Nullable String otherwise) {
        String value = values.get(name);
        return value == null ? otherwise : value;
    }

    @Override
    public @Nullable String getVariable(String name) {
        return values.get(name);
    }

    @Override
    public boolean getBooleanValueOfVariable(String name, boolean otherwise) {
        String value = values.expand(values.get(name, ""));
        return value.isEmpty() ? otherwise : ValueParser.isTrue(value);
    }

    @Override
    public String[] listVariables() {
        return values.asMap().keySet().toArray(String[]::new);
    }

    @Override
    public @Nullable String environmentSubstitute(@Nullable String text) {
        return text == null ? null : values.expand(text);
    }

    @Override
    public @Nullable String[] environmentSubstitute(@Nullable String[] texts) {
        @Nullable String[] expanded = new String[texts.length];
        for (int i = 0; i < texts.length; i++) {
            expanded[i] = environmentSubstitute(texts[i]);
        }
        return expanded;
    }

    @Override
    public void injectVariables(@Nullable Map<String, String> more) {
        if (more != null) {
            more.forEach(this::setVariable);
        }
    }
}
