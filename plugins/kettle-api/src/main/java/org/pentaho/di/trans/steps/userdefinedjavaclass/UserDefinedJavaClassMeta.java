package org.pentaho.di.trans.steps.userdefinedjavaclass;

import java.util.List;
import org.pentaho.di.trans.step.StepMetaInterface;

public class UserDefinedJavaClassMeta implements StepMetaInterface {
    private final List<FieldInfo> fields;
    private final boolean clearsFields;

    public static class FieldInfo {
        public final String name;
        public final int type;
        public final int length;
        public final int precision;

        public FieldInfo(String name, int type, int length, int precision) {
            this.name = name;
            this.type = type;
            this.length = length;
            this.precision = precision;
        }
    }

    public UserDefinedJavaClassMeta(List<FieldInfo> fields, boolean clearsFields) {
        this.fields = List.copyOf(fields);
        this.clearsFields = clearsFields;
    }

    public List<FieldInfo> getFieldInfo() {
        return fields;
    }

    public boolean isClearingResultFields() {
        return clearsFields;
    }
}
