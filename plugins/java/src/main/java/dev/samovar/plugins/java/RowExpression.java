package dev.samovar.plugins.java;

import dev.samovar.api.data.Column;
import org.jspecify.annotations.Nullable;

/** What a compiled expression implements. It is public only because the class is made in another loader. */
public interface RowExpression {
    @Nullable
    Object evaluate(Column[] columns, int row) throws Exception;
}
