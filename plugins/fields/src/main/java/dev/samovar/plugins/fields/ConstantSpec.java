package dev.samovar.plugins.fields;

import dev.samovar.api.setting.Setting;
import java.util.ArrayList;
import java.util.List;

/** A field that has the same value in every row. */
public record ConstantSpec(
        @Setting(".") FieldSpec spec,

        @Setting(value = "nullif", inject = "VALUE", help = "The value, despite the tag's name.")
        String value) {

    /** Without the lines of the dialog's table that have no name. */
    static List<ConstantSpec> named(List<ConstantSpec> all) {
        List<ConstantSpec> named = new ArrayList<>();
        for (ConstantSpec constant : all) {
            if (!constant.spec.name().isEmpty()) {
                named.add(constant);
            }
        }
        return named;
    }
}
