package dev.samovar.plugins.xml;

import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import java.util.List;

/** What the XSLT step and job entry share. */
@NoEffect(
        value = {"xslfactory", "xsltfactory"},
        because = "Saxon runs every stylesheet, as it does in Kettle")
record XsltOptions(
        @Setting("parameters/parameter") List<Parameter> parameters,
        @Setting("outputproperties/outputproperty") List<Property> outputProperties) {

    /** @param source the field in the step, and the value itself in the job entry */
    record Parameter(
            @Setting(value = "name", expand = Expand.VARIABLES)
            String name,

            @Setting(value = "field", expand = Expand.VARIABLES)
            String source) {}

    record Property(
            @Setting("name") String name,

            @Setting(value = "value", expand = Expand.VARIABLES)
            String value) {}
}
