package dev.samovar.plugins.formula;

import org.jspecify.annotations.Nullable;

/** A Boolean field's value. In Kettle it reads "true" as text, where the result of a test reads "TRUE". */
enum StoredFlag {
    TRUE,
    FALSE;

    static @Nullable Object mark(@Nullable Object value) {
        return value instanceof Boolean flag ? (flag ? TRUE : FALSE) : value;
    }

    static @Nullable Object plain(@Nullable Object value) {
        return value instanceof StoredFlag flag ? (Object) (flag == TRUE) : value;
    }

    @Override
    public String toString() {
        return this == TRUE ? "true" : "false";
    }
}
