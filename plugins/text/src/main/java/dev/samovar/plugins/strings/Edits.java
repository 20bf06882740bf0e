package dev.samovar.plugins.strings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Trim;
import dev.samovar.library.strings.Texts;
import java.util.Locale;

/** The edits of String operations that have a fast path. */
final class Edits {
    private Edits() {}

    record Trimming(Trim trim) implements TextEdit {
        @Override
        public String apply(String text) {
            return trim.apply(text);
        }

        @Override
        public boolean append(byte[] bytes, int start, int end, Utf8Buffer out) {
            int from = Utf8.trimStart(trim, bytes, start, end);
            out.append(bytes, from, Utf8.trimEnd(trim, bytes, from, end));
            return true;
        }
    }

    static final class Casing implements TextEdit {
        private final boolean upper;
        private final Locale locale;
        private final boolean asciiIsPlain;

        Casing(boolean upper, Locale locale) {
            this.upper = upper;
            this.locale = locale;
            asciiIsPlain = "i".toUpperCase(locale).equals("I");
        }

        @Override
        public String apply(String text) {
            return upper ? text.toUpperCase(locale) : text.toLowerCase(locale);
        }

        @Override
        public boolean append(byte[] bytes, int start, int end, Utf8Buffer out) {
            byte[] target = out.reserve(end - start);
            int position = out.size();
            int first = upper ? 'a' : 'A';
            int seen = asciiIsPlain ? 0 : -1;
            for (int i = start; i < end; i++) {
                int c = bytes[i];
                seen |= c;
                target[position++] = (byte) ((char) (c - first) < 26 ? c ^ 0x20 : c);
            }
            if (seen >= 0) {
                out.setSize(position);
            }
            return seen >= 0;
        }
    }

    static final class Capitalizing implements TextEdit {
        @Override
        public String apply(String text) {
            return Texts.initCap(text);
        }

        @Override
        public boolean append(byte[] bytes, int start, int end, Utf8Buffer out) {
            byte[] target = out.reserve(end - start);
            int position = out.size();
            boolean inWord = false;
            for (int i = start; i < end; i++) {
                int c = bytes[i];
                if (c < 0) {
                    return false;
                }
                boolean letter = (char) ((c | 0x20) - 'a') < 26;
                target[position++] = (byte) (!letter ? c : inWord ? c | 0x20 : c & ~0x20);
                inWord = letter || (char) (c - '0') < 10 || c == '_';
            }
            out.setSize(position);
            return true;
        }
    }

    /** Pads a text that is not empty. A filler of several characters is cut at the outer end. */
    static final class Padding implements TextEdit {
        private final boolean left;
        private final String filling;
        private final byte[] encoded;

        Padding(boolean left, String filler, int length) {
            this.left = left;
            String repeated = filler.repeat(length / filler.length() + 1);
            filling = left ? repeated.substring(repeated.length() - length) : repeated.substring(0, length);
            encoded = filling.getBytes(UTF_8);
        }

        @Override
        public String apply(String text) {
            if (text.isEmpty() || text.length() >= filling.length()) {
                return text;
            }
            return left
                    ? filling.substring(text.length()) + text
                    : text + filling.substring(0, filling.length() - text.length());
        }

        @Override
        public boolean append(byte[] bytes, int start, int end, Utf8Buffer out) {
            if (encoded.length != filling.length() || !Utf8.isAscii(bytes, start, end)) {
                return false;
            }
            int missing = start == end ? 0 : Math.max(0, encoded.length - (end - start));
            if (left) {
                out.append(encoded, encoded.length - missing, encoded.length);
            }
            out.append(bytes, start, end);
            if (!left) {
                out.append(encoded, 0, missing);
            }
            return true;
        }
    }
}
