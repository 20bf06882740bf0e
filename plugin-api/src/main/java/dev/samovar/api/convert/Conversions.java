package dev.samovar.api.convert;

public final class Conversions {
    private Conversions() {}

    public static Conversions of(dev.samovar.api.variable.Variables v) {
        return new Conversions();
    }
}
