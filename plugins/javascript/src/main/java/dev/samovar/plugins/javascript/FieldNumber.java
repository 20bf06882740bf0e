package dev.samovar.plugins.javascript;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A whole or very long number from a field. Scripts compute with it as with any number, but where it is only passed
 * on, to another field or to a Java method, it keeps its digits and its class: 7 does not become 7.0.
 */
@SuppressWarnings("serial") // Numbers are serializable, and this one is never written.
final class FieldNumber extends Number {
    private final double near;
    private final @Nullable Number exact;

    FieldNumber(long value) {
        near = (double) value;
        exact = Math.abs(near) < 0x1p53 ? null : value;
    }

    FieldNumber(BigDecimal value) {
        near = value.doubleValue();
        exact = value;
    }

    /** A Long or a BigDecimal. */
    Number exact() {
        return exact != null ? exact : (Number) (long) near;
    }

    @Override
    public int intValue() {
        return (int) near;
    }

    @Override
    public long longValue() {
        return exact().longValue();
    }

    @Override
    public float floatValue() {
        return (float) near;
    }

    @Override
    public double doubleValue() {
        return near;
    }

    @Override
    public String toString() {
        return exact instanceof BigDecimal decimal ? decimal.toPlainString() : exact().toString();
    }
}
