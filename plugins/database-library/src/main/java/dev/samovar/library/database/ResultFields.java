package dev.samovar.library.database;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;

/** Decides, as Kettle does, which type, length and precision a column of a result gets. */
final class ResultFields {
    private static final int CLOB_LENGTH = 9_999_999;
    private static final int DIGITS_OF_A_DOUBLE = 15;
    private static final int DIGITS_OF_A_LONG = 18;
    private static final int UNBOUNDED = 126;

    private ResultFields() {}

    static Field of(ResultSetMetaData columns, int column, ConnectionSettings settings) throws SQLException {
        String label = columns.getColumnLabel(column);
        Field text = Field.of(label == null || label.isBlank() ? "Field" + (column + 1) : label, ValueType.STRING);
        Field integer = text.withType(ValueType.INTEGER);
        Field standard = switch (columns.getColumnType(column)) {
            case Types.CHAR, Types.NCHAR, Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.LONGNVARCHAR ->
                text.withSize(columns.getColumnDisplaySize(column), -1);
            case Types.CLOB, Types.NCLOB -> text.withSize(CLOB_LENGTH, -1);
            case Types.BIGINT ->
                columns.isSigned(column)
                        ? integer.withSize(15, 0)
                        : text.withType(ValueType.BIG_NUMBER).withSize(16, 0);
            case Types.INTEGER -> integer.withSize(9, 0);
            case Types.SMALLINT -> integer.withSize(4, 0);
            case Types.TINYINT -> integer.withSize(2, 0);
            case Types.DOUBLE, Types.FLOAT, Types.REAL ->
                floating(text, columns.getPrecision(column), columns.getScale(column));
            case Types.DECIMAL, Types.NUMERIC -> decimal(text, columns.getPrecision(column), columns.getScale(column));
            case Types.TIMESTAMP ->
                text.withType(settings.hasTimestamps() ? ValueType.TIMESTAMP : ValueType.DATE)
                        .withSize(columns.getScale(column), -1);
            case Types.DATE, Types.TIME -> text.withType(ValueType.DATE);
            case Types.BOOLEAN, Types.BIT -> text.withType(ValueType.BOOLEAN);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> text.withType(ValueType.BINARY);
            default -> text;
        };
        Field field = settings.dialect().field(standard, columns, column, settings);
        // With the default mask spelled out, a number's length does not pad it with zeros.
        return field.type().isNumeric() ? field.withMask(field.type().defaultMask()) : field;
    }

    private static Field floating(Field field, int digits, int scale) {
        int length = digits >= UNBOUNDED ? -1 : digits;
        int precision = scale == 0 || scale >= UNBOUNDED ? -1 : scale;
        boolean big = length > DIGITS_OF_A_DOUBLE || precision > DIGITS_OF_A_DOUBLE;
        return field.withType(big ? ValueType.BIG_NUMBER : ValueType.NUMBER).withSize(length, precision);
    }

    private static Field decimal(Field field, int digits, int scale) {
        if (digits <= 0 || digits >= UNBOUNDED) {
            return field.withType(ValueType.BIG_NUMBER);
        }
        if (scale == 0 && digits <= DIGITS_OF_A_LONG) {
            return field.withType(ValueType.INTEGER).withSize(digits, 0);
        }
        boolean big = digits > DIGITS_OF_A_DOUBLE || scale > DIGITS_OF_A_DOUBLE;
        return field.withType(big ? ValueType.BIG_NUMBER : ValueType.NUMBER).withSize(digits, scale);
    }
}
