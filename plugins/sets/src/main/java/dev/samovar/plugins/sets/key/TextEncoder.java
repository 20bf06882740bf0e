package dev.samovar.plugins.sets.key;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.Utf8Ranges;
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

    private final Utf8Buffer scratch = new Utf8Buffer(64);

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
        Keys keys = collator == null && column.prefersUtf8() ? keysOf(ownBytes(column), column.size(), false) : null;
        return keys == null ? requireNonNull(keysOf(rewritten(column), column.size(), true)) : keys;
    }

    /** Null if a text has to be rewritten first. */
    private @Nullable Keys keysOf(Utf8Ranges texts, int size, boolean rewritten) {
        int[] starts = wordStarts(texts.starts(), texts.ends(), size);
        long[] words = new long[starts[size]];
        long troubles = fill(ByteBuffer.wrap(texts.bytes()), texts.starts(), texts.ends(), size, words);
        return rewritten || (troubles & HIGH_BITS) == 0 ? Keys.of(words, starts, size) : null;
    }

    private Utf8Ranges ownBytes(Column column) {
        Utf8Ranges texts = column.utf8Ranges();
        int[] from = texts.starts();
        int[] to = texts.ends();
        if (rule.emptyIsNull()) {
            from = withEmptyAsNull(from, to, column.size());
        }
        if (rule.trim() != Trim.NONE) {
            from = from.clone();
            to = to.clone();
            trim(texts.bytes(), from, to, column.size());
        }
        return new Utf8Ranges(texts.bytes(), from, to);
    }

    /** The texts as bytes that order as they must. Those in ASCII are only copied. */
    private Utf8Ranges rewritten(Column column) {
        Utf8Ranges own = collator == null && column.prefersUtf8() ? ownBytes(column) : null;
        int[] from = new int[column.size()];
        int[] to = new int[column.size()];
        scratch.clear();
        for (int row = 0; row < from.length; row++) {
            from[row] = scratch.size();
            if (rule.emptyIsNull() ? column.isNullOrEmpty(row) : column.isNull(row)) {
                from[row] = -1;
            } else if (own != null && Utf8.isAscii(own.bytes(), own.starts()[row], own.ends()[row])) {
                scratch.append(own.bytes(), own.starts()[row], own.ends()[row]);
            } else {
                rewrite(rule.trim().apply(column.getString(row)));
            }
            to[row] = scratch.size();
        }
        return new Utf8Ranges(scratch.bytes(), from, to);
    }

    private static int[] withEmptyAsNull(int[] from, int[] to, int size) {
        int[] starts = new int[size];
        for (int row = 0; row < size; row++) {
            starts[row] = from[row] == to[row] ? -1 : from[row];
        }
        return starts;
    }

    private void trim(byte[] bytes, int[] from, int[] to, int size) {
        for (int row = 0; row < size; row++) {
            if (from[row] >= 0) {
                from[row] = Utf8.trimStart(rule.trim(), bytes, from[row], to[row]);
                to[row] = Utf8.trimEnd(rule.trim(), bytes, from[row], to[row]);
            }
        }
    }

    private static int[] wordStarts(int[] from, int[] to, int size) {
        int[] starts = new int[size + 1];
        for (int row = 0; row < size; row++) {
            int length = (to[row] - from[row]) & ~(from[row] >> 31);
            starts[row + 1] = Math.addExact(starts[row], 1 + (length - 1) / BYTES_PER_WORD);
        }
        return starts;
    }

    /** Returns a word with a byte's high bit set if any byte cannot be taken as it is. */
    private long fill(ByteBuffer bytes, int[] from, int[] to, int size, long[] words) {
        long troubles = 0;
        for (int row = 0, count = 0; row < size; row++) {
            int at = from[row];
            if (at < 0) {
                words[count++] = KeyEncoder.NULL;
                continue;
            }
            do {
                long word = load(bytes, at, to[row]);
                if (ignoresCase) {
                    // Sets the bit that makes A to Z small, in all bytes at once.
                    troubles |= word;
                    long ascii = word & ~HIGH_BITS;
                    word |= ((ascii + 0x3F * ONES) & ~(ascii + 0x25 * ONES) & ~word & HIGH_BITS) >>> 2;
                } else {
                    // A byte from 0xF0 up starts a character that takes two code units.
                    troubles |= word & word << 1 & word << 2 & word << 3;
                }
                words[count++] = sealed(word, to[row] - at);
                at += BYTES_PER_WORD;
            } while (at < to[row]);
        }
        return troubles;
    }

    private void rewrite(String text) {
        if (collator != null) {
            scratch.append(collator.getCollationKey(text).toByteArray());
            return;
        }
        for (int i = 0; i < text.length(); ) {
            int character = text.codePointAt(i);
            i += Character.charCount(character);
            if (ignoresCase && character >= 0x80) {
                character = Character.toLowerCase(Character.toUpperCase(character));
            }
            if (Character.isBmpCodePoint(character)) {
                writeUnit(character);
            } else {
                writeUnit(Character.highSurrogate(character));
                writeUnit(Character.lowSurrogate(character));
            }
        }
    }

    private void writeUnit(int unit) {
        if (unit < 0x80) {
            scratch.append((byte) unit);
            return;
        }
        if (unit < 0x800) {
            scratch.append((byte) (0xC0 | unit >> 6));
        } else {
            scratch.append((byte) (0xE0 | unit >> 12));
            scratch.append((byte) (0x80 | (unit >> 6 & 0x3F)));
        }
        scratch.append((byte) (0x80 | (unit & 0x3F)));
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
