package dev.samovar.api.data;

/**
 * A column's texts as ranges of UTF-8, in the form that {@link Column#ofUtf8} takes. A start below 0 marks a null. The
 * arrays may be the column's own, and longer than it is: read them; never change them.
 */
public record Utf8Ranges(byte[] bytes, int[] starts, int[] ends) {}
