package dev.samovar.library.files;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What a header tells a reader that takes its fields in order. */
public final class HeaderNames {
    /** How far below its place a header is looked for, in case a title has pushed it down. */
    public static final int TITLE_ROWS = 10;

    private HeaderNames() {}

    /** Whether the header starts with exactly the fields' names, but in another order. */
    public static boolean areShuffled(List<String> header, List<String> fields) {
        List<String> found = plain(header.subList(0, Math.min(header.size(), fields.size())));
        List<String> wanted = plain(fields);
        if (found.equals(wanted)) {
            return false;
        }
        Collections.sort(found);
        Collections.sort(wanted);
        return found.equals(wanted);
    }

    public static String shuffled(List<String> fields) {
        return "The header has the step's fields in another order. The step reads them as " + String.join(", ", fields);
    }

    private static List<String> plain(List<String> names) {
        List<String> plain = new ArrayList<>(names.size());
        for (String name : names) {
            plain.add(name.strip().toLowerCase(Locale.ROOT));
        }
        return plain;
    }
}
