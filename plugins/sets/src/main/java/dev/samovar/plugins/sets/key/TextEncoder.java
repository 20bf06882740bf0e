package dev.samovar.plugins.sets.key;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.Utf8Slice;
import java.nio.ByteBuffer;
import java.text.Collator;
import org.jspecify.annotations.Nullable;

/**
 * Makes keys of texts. A word holds seven bytes, then how many of them count, or that more follow. Each UTF-16 code unit
 * is written as UTF-8 would write it alone, so the bytes order as Java's strings do, and most texts need no decoding.
 */
final class TextEncoder {
    private static final int BYTES_PER_WORD = 7;
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final KeyRule rule;
    private final boolean ignoresCase;
    private final @Nullable Collator collator;
    private final Utf8Slice slice = new Utf8Slice();
    private byte[] scratch = new byte[64];

    TextEncoder(KeyRule rule) {
        this.rule = rule;
        this.ignoresCase = !rule.collation().caseSensitive();
        if (rule.collation().collatorStrength() >= 0) {
            collator = Collator.getInstance();
            collator.setStrength(Math.min(rule.collation().collatorStrength(), Collator.IDENTICAL));
        } else {
            collator = null;
        }
    }

    Keys encode(Column column) {
        Keys keys = new Keys(2 * column.size());
        boolean fromBytes = collator == null && column.prefersUtf8();
        ByteBuffer view = ByteBuffer.wrap(scratch);
        for (int row = 0; row < column.size(); row++) {
            if (rule.emptyIsNull() ? column.isNullOrEmpty(row) : column.isNull(row)) {
                keys.add(KeyEncoder.NULL);
            } else if (fromBytes) {
                column.getUtf8(row, slice);
                view = bytesOf(view) == slice.bytes() ? view : ByteBuffer.wrap(slice.bytes());
                if (!addUtf8(view, keys)) {
                    addString(column.getString(row), keys);
                }
            } else {
                addString(column.getString(row), keys);
            }
            keys.endKey();
        }
        return keys;
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each view wraps a whole array.
    private static byte[] bytesOf(ByteBuffer view) {
        return view.array();
    }

    /** Adds the text in the slice, unless it has to be decoded first. */
    private boolean addUtf8(ByteBuffer view, Keys keys) {
        int start = slice.start();
        int end = slice.end();
        if (rule.trim() != Trim.NONE) {
            start = Utf8.trimStart(rule.trim(), slice.bytes(), start, end);
            end = Utf8.trimEnd(rule.trim(), slice.bytes(), start, end);
        }
        int mark = keys.mark();
        long troubles = 0;
        int at = start;
        do {
            long word = load(view, at, end);
            if (ignoresCase) {
                troubles |= word;
                word |= ((word + 0x3F * ONES) & ~(word + 0x25 * ONES) & HIGH_BITS) >>> 2;
            } else {
                // A byte from 0xF0 up starts a character that takes two code units.
                troubles |= word & word << 1 & word << 2 & word << 3;
            }
            keys.add(sealed(word, end - at));
            at += BYTES_PER_WORD;
        } while (at < end);
        if ((troubles & HIGH_BITS) != 0) {
            keys.reset(mark);
            return false;
        }
        return true;
    }

    private void addString(String given, Keys keys) {
        String text = rule.trim().apply(given);
        if (collator != null) {
            byte[] bytes = collator.getCollationKey(text).toByteArray();
            addBytes(bytes, bytes.length, keys);
            return;
        }
        if (scratch.length < 3L * text.length() + Long.BYTES) {
            scratch = new byte[Math.toIntExact(3L * text.length() + Long.BYTES)];
        }
        int length = 0;
        for (int i = 0; i < text.length(); ) {
            int character = text.codePointAt(i);
            i += Character.charCount(character);
            character = ignoresCase ? Character.toLowerCase(Character.toUpperCase(character)) : character;
            if (Character.isBmpCodePoint(character)) {
                length = putUnit(character, length);
            } else {
                length =
                        putUnit(Character.lowSurrogate(character), putUnit(Character.highSurrogate(character), length));
            }
        }
        addBytes(scratch, length, keys);
    }

    private int putUnit(int unit, int at) {
        if (unit < 0x80) {
            scratch[at] = (byte) unit;
            return at + 1;
        }
        if (unit < 0x800) {
            scratch[at] = (byte) (0xC0 | unit >> 6);
            scratch[at + 1] = (byte) (0x80 | (unit & 0x3F));
            return at + 2;
        }
        scratch[at] = (byte) (0xE0 | unit >> 12);
        scratch[at + 1] = (byte) (0x80 | (unit >> 6 & 0x3F));
        scratch[at + 2] = (byte) (0x80 | (unit & 0x3F));
        return at + 3;
    }

    static void addBytes(byte[] bytes, int length, Keys keys) {
        ByteBuffer view = ByteBuffer.wrap(bytes);
        int at = 0;
        do {
            keys.add(sealed(load(view, at, length), length - at));
            at += BYTES_PER_WORD;
        } while (at < length);
    }

    /** Up to seven bytes at the top of a word, and zeros below. */
    private static long load(ByteBuffer view, int at, int end) {
        int count = Math.min(end - at, BYTES_PER_WORD);
        if (view.limit() - at >= Long.BYTES) {
            return view.getLong(at) & ~(-1L >>> (Byte.SIZE * count));
        }
        long word = 0;
        for (int i = 0; i < count; i++) {
            word |= (view.get(at + i) & 0xFFL) << (Byte.SIZE * (BYTES_PER_WORD - i));
        }
        return word;
    }

    private static long sealed(long word, int bytesLeft) {
        return (word | (1 + Math.min(bytesLeft, BYTES_PER_WORD + 1))) ^ Long.MIN_VALUE;
    }
}
