package dev.samovar.api.data;

import java.math.BigDecimal;
import java.net.InetAddress;
import java.sql.Timestamp;
import java.util.Date;

/** Kettle's value types, and the class that {@link Column#get} gives for each. */
public enum ValueType {
    /** No type was chosen. A field left like this holds text. */
    NONE("None", 0, String.class),
    NUMBER("Number", 1, Double.class),
    STRING("String", 2, String.class),
    DATE("Date", 3, Date.class),
    BOOLEAN("Boolean", 4, Boolean.class),
    INTEGER("Integer", 5, Long.class),
    BIG_NUMBER("BigNumber", 6, BigDecimal.class),
    SERIALIZABLE("Serializable", 7, Object.class),
    BINARY("Binary", 8, byte[].class),
    TIMESTAMP("Timestamp", 9, Timestamp.class),
    INTERNET_ADDRESS("Internet Address", 10, InetAddress.class);

    private final String label;
    private final int id;
    private final Class<?> valueClass;

    ValueType(String label, int id, Class<?> valueClass) {
        this.label = label;
        this.id = id;
        this.valueClass = valueClass;
    }

    /** The type with this name or numeric id; as in Kettle, any other text means {@link #NONE}. */
    public static ValueType parse(String text) {
        for (ValueType type : values()) {
            if (type.label.equalsIgnoreCase(text) || Integer.toString(type.id).equals(text)) {
                return type;
            }
        }
        return NONE;
    }

    /** The name in Kettle's files and dialogs. */
    public String label() {
        return label;
    }

    public int id() {
        return id;
    }

    public Class<?> valueClass() {
        return valueClass;
    }

    /** The mask that a new field of this type starts with. Unlike an empty mask, it does not pad to the field's length. */
    public String defaultMask() {
        return switch (this) {
            case INTEGER -> "####0;-####0";
            case NUMBER -> "####0.0#########;-####0.0#########";
            case BIG_NUMBER -> "######0.0###################;-######0.0###################";
            default -> "";
        };
    }

    public boolean isText() {
        return this == STRING || this == NONE;
    }

    public boolean isNumeric() {
        return this == INTEGER || this == NUMBER || this == BIG_NUMBER;
    }

    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP;
    }

    boolean isStoredAsLong() {
        return this == INTEGER || this == DATE || this == BOOLEAN;
    }
}
