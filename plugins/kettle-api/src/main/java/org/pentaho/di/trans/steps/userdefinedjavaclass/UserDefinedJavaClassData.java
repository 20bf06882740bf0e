package org.pentaho.di.trans.steps.userdefinedjavaclass;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepDataInterface;

public class UserDefinedJavaClassData implements StepDataInterface {
    public RowMetaInterface inputRowMeta = new RowMeta();
    public RowMetaInterface outputRowMeta = new RowMeta();
    public Map<String, String> parameterMap = new HashMap<>();

    /** Step names by tag. */
    public Map<String, String> infoMap = new LinkedHashMap<>();

    public Map<String, String> targetMap = new LinkedHashMap<>();
}
