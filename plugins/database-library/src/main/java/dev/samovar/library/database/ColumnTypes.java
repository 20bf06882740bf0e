package dev.samovar.library.database;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;

/** The names that a database has for the column types that Kettle's fields need. */
public record ColumnTypes(
        String timestamp, String bool, String floating, String bigInteger, String text, String binary) {
    public static final ColumnTypes STANDARD =
            new ColumnTypes("TIMESTAMP", "BOOLEAN", "DOUBLE PRECISION", "BIGINT", "CLOB", "BLOB");

    private static final int LONGEST_VARCHAR = 4000;

    public String of(Field field, ConnectionSettings settings) {
        int length = field.length();
        return switch (field.type()) {
            case DATE, TIMESTAMP -> timestamp;
            case BOOLEAN -> settings.hasBooleans() ? bool : "CHAR(1)";
            case INTEGER -> length <= 0 || length > 9 ? bigInteger : length < 5 ? "SMALLINT" : "INTEGER";
            case NUMBER, BIG_NUMBER -> {
                if (length > 0 && field.precision() >= 0) {
                    yield "DECIMAL(" + length + ", " + field.precision() + ")";
                }
                // A BigNumber with a length but no precision comes from a floating-point column.
                yield field.type() == ValueType.NUMBER || length > 0 ? floating : "DECIMAL(38, 15)";
            }
            case BINARY, SERIALIZABLE -> binary;
            case INTERNET_ADDRESS -> "VARCHAR(45)";
            case STRING, NONE -> length > 0 && length <= LONGEST_VARCHAR ? "VARCHAR(" + length + ")" : text;
        };
    }
}
