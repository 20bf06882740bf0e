package org.pentaho.di.core.util;

import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;

public class StringUtil {
    private StringUtil() {}

    public static boolean isEmpty(@Nullable String text) {
        return Const.isEmpty(text);
    }

    /** Letters from a to z. They are not fit for a password. */
    public static String generateRandomString(
            int length, @Nullable String prefix, @Nullable String suffix, boolean upperCase) {
        StringBuilder text = new StringBuilder(Const.nullToEmpty(prefix));
        ThreadLocalRandom.current().ints(length, 'a', 'z' + 1).forEach(text::appendCodePoint);
        text.append(Const.nullToEmpty(suffix));
        return upperCase ? text.toString().toUpperCase(Locale.ROOT) : text.toString();
    }
}
