package dev.samovar.library.strings;

import java.util.Locale;
import org.apache.commons.codec.language.DoubleMetaphone;
import org.apache.commons.codec.language.Metaphone;
import org.apache.commons.codec.language.RefinedSoundex;
import org.apache.commons.codec.language.Soundex;
import org.jspecify.annotations.Nullable;

/** Codes that are equal for English words that sound alike. */
public final class Sounds {
    private Sounds() {}

    public static String metaphone(String text) {
        return new Metaphone().metaphone(text);
    }

    /** Null for a blank text. */
    public static @Nullable String doubleMetaphone(String text) {
        return new DoubleMetaphone().doubleMetaphone(text);
    }

    public static String soundex(String text) {
        return Soundex.US_ENGLISH.soundex(english(text));
    }

    public static String refinedSoundex(String text) {
        return RefinedSoundex.US_ENGLISH.soundex(english(text));
    }

    /** Takes the accents off, and drops the letters that still have no code. Kettle fails on them. */
    private static String english(String text) {
        StringBuilder ascii = new StringBuilder();
        java.text.Normalizer.normalize(text.toUpperCase(Locale.ROOT), java.text.Normalizer.Form.NFD)
                .chars()
                .filter(c -> c < 0x80)
                .forEach(ascii::appendCodePoint);
        return ascii.toString();
    }
}
