package org.pentaho.di.trans.steps.userdefinedjavaclass;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowDataUtil;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMeta;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepDataInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaInterface;
import org.pentaho.di.trans.steps.userdefinedjavaclass.UserDefinedJavaClassMeta.FieldInfo;

/** What the class in a User Defined Java Class step extends. */
public abstract class TransformClassBase extends BaseStep {
    protected UserDefinedJavaClass parent;
    protected UserDefinedJavaClassMeta meta;
    protected UserDefinedJavaClassData data;

    private final Map<String, FieldHelper> inFields = new HashMap<>();
    private final Map<String, FieldHelper> outFields = new HashMap<>();
    private final Map<String, FieldHelper> infoFields = new HashMap<>();

    public enum Fields {
        In,
        Out,
        Info
    }

    public TransformClassBase(UserDefinedJavaClass parent, UserDefinedJavaClassMeta meta, UserDefinedJavaClassData data)
            throws KettleStepException {
        super(parent.step);
        this.parent = parent;
        this.meta = meta;
        this.data = data;
    }

    public abstract boolean processRow(StepMetaInterface smi, StepDataInterface sdi) throws KettleException;

    /** Turns the input layout into the output layout. The user's class may hide this with its own. */
    public static void getFields(
            boolean clearResultFields,
            RowMetaInterface row,
            String originStepname,
            RowMetaInterface @Nullable [] info,
            @Nullable StepMeta nextStep,
            @Nullable VariableSpace space,
            List<?> fields)
            throws KettleStepException {
        if (clearResultFields) {
            row.clear();
        }
        for (Object item : fields) {
            FieldInfo field = (FieldInfo) item;
            ValueMetaInterface added = new ValueMeta(field.name, field.type, field.length, field.precision).clone();
            added.setOrigin(originStepname);
            row.addValueMeta(added);
        }
    }

    public @Nullable String getParameter(@Nullable String tag) {
        return environmentSubstitute(data.parameterMap.get(tag));
    }

    public @Nullable RowSet findInfoRowSet(@Nullable String tag) throws KettleException {
        return tag == null ? null : connected(findInputRowSet(stepTagged(tag, data.infoMap, "info")), tag);
    }

    public @Nullable RowSet findTargetRowSet(@Nullable String tag) throws KettleException {
        return tag == null ? null : connected(findOutputRowSet(stepTagged(tag, data.targetMap, "target")), tag);
    }

    private static String stepTagged(String tag, Map<String, String> steps, String kind) throws KettleException {
        String step = steps.getOrDefault(tag, "");
        if (step.isEmpty()) {
            throw new KettleException("No " + kind + " step has the tag '" + tag + "'");
        }
        return step;
    }

    private static RowSet connected(@Nullable RowSet hop, String tag) throws KettleException {
        if (hop == null) {
            throw new KettleException("No enabled hop connects the step that is tagged '" + tag + "'");
        }
        return hop;
    }

    public FieldHelper get(Fields type, String name) throws KettleStepException {
        Map<String, FieldHelper> known = type == Fields.In ? inFields : type == Fields.Out ? outFields : infoFields;
        FieldHelper field = known.get(name);
        if (field == null) {
            field = find(type, name);
            known.put(name, field);
        }
        return field;
    }

    private FieldHelper find(Fields type, String name) throws KettleStepException {
        List<String> names = new ArrayList<>();
        for (RowMetaInterface layout : layoutsOf(type)) {
            if (layout.indexOfValue(name) >= 0) {
                return new FieldHelper(layout, name);
            }
            names.addAll(List.of(layout.getFieldNames()));
        }
        throw new KettleStepException(new SamovarException(
                ErrorCode.MISSING_FIELD,
                "Fields." + type + " has no field '" + name + "'. It has "
                        + (names.isEmpty() ? "none" : String.join(", ", names))));
    }

    private List<RowMetaInterface> layoutsOf(Fields type) throws KettleStepException {
        if (type != Fields.Info) {
            return List.of(type == Fields.In ? data.inputRowMeta : data.outputRowMeta);
        }
        List<RowMetaInterface> layouts = new ArrayList<>();
        for (String step : data.infoMap.values()) {
            Optional.ofNullable(findInputRowSet(step)).map(RowSet::getRowMeta).ifPresent(layouts::add);
        }
        return layouts;
    }

    public @Nullable Object[] createOutputRow(@Nullable Object @Nullable [] inputRow, int outputRowSize) {
        return RowDataUtil.createResizedCopy(meta.isClearingResultFields() ? null : inputRow, outputRowSize);
    }
}
