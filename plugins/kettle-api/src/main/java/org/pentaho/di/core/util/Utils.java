package org.pentaho.di.core.util;

import java.util.List;
import org.jspecify.annotations.Nullable;

public class Utils {
    private Utils() {}

    public static boolean isEmpty(@Nullable CharSequence text) {
        return text == null || text.length() == 0;
    }

    public static boolean isEmpty(CharSequence @Nullable [] texts) {
        return texts == null || texts.length == 0;
    }

    public static boolean isEmpty(Object @Nullable [] values) {
        return values == null || values.length == 0;
    }

    public static boolean isEmpty(@Nullable List<?> values) {
        return values == null || values.isEmpty();
    }
}
