package org.pentaho.di.core.variables;

import java.util.Map;
import org.jspecify.annotations.Nullable;

public interface VariableSpace {
    void initializeVariablesFrom(@Nullable VariableSpace parent);

    void copyVariablesFrom(@Nullable VariableSpace other);

    void shareVariablesWith(VariableSpace other);

    @Nullable
    VariableSpace getParentVariableSpace();

    void setVariable(String name, @Nullable String value);

    @Nullable
    String getVariable(String name, @Nullable String otherwise);

    @Nullable
    String getVariable(String name);

    boolean getBooleanValueOfVariable(String name, boolean otherwise);

    String[] listVariables();

    @Nullable
    String environmentSubstitute(@Nullable String text);

    @Nullable
    String[] environmentSubstitute(@Nullable String[] texts);

    void injectVariables(@Nullable Map<String, String> values);
}
