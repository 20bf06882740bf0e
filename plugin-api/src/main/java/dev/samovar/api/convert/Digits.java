package dev.samovar.api.convert;

/** Writes decimal digits as ASCII. */
final class Digits {
    private Digits() {}

    /** Fills the range with the last digits of a value that is not negative, and returns what is left of it. */
    static long write(long value, byte[] bytes, int start, int end) {
        long rest = value;
        int position = end;
        while (position - start >= 2) {
            long next = rest / 100;
            int pair = (int) (rest - next * 100);
            int tens = (pair * 103) >>> 10;
            bytes[--position] = (byte) ('0' + pair - 10 * tens);
            bytes[--position] = (byte) ('0' + tens);
            rest = next;
        }
        if (position > start) {
            long next = rest / 10;
            bytes[start] = (byte) ('0' + rest - next * 10);
            rest = next;
        }
        return rest;
    }
}
