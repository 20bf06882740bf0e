package dev.samovar.plugins.database.write;

import dev.samovar.api.setting.Codes;

/** Where a dimension's technical keys come from. */
public enum KeySource {
    @Codes(value = "tablemax", fallback = true)
    TABLE_MAXIMUM,
    @Codes("autoinc")
    IDENTITY,
    @Codes("sequence")
    SEQUENCE
}
