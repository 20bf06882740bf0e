package dev.samovar.plugins.strings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds where in UTF-8 text a match of a pattern might start, at the cost of a table lookup for most bytes. It learns
 * the table from the pattern itself: no match starts with some characters if the matcher fails on them without asking
 * for more. Not thread-safe.
 */
final class MatchStarts {
    private static final int MAX_DEPTH = 12;
    private static final int MAX_PREFIXES = 256;
    /** One of each kind of character that ^, $ and \b can tell apart before a match. */
    private static final List<String> CONTEXTS = List.of("", "a", " ", "\n", "_");

    private static final short UNKNOWN = 0;
    private static final short NEVER = -1;
    private static final short MAYBE = -2;

    private final Matcher matcher;
    private final boolean anywhere;
    /** A trie with 256 entries for each prefix: the number of the longer prefix, or one of the verdicts above. */
    private short[] table = new short[4 * 256];

    private int prefixes = 1;

    MatchStarts(Pattern pattern) {
        matcher = pattern.matcher("").useTransparentBounds(true).useAnchoringBounds(false);
        String regex = pattern.pattern();
        boolean looksBack =
                regex.contains("<=") || regex.contains("<!") || regex.contains("\\G") || regex.contains("\\b{");
        anywhere = looksBack || verdict("") == MAYBE;
    }

    /** False if a match can start anywhere, for all that this class can tell. */
    boolean isSelective() {
        return !anywhere;
    }

    /** The first position at which a match may start, or -1 if the range surely has none. */
    int first(byte[] bytes, int start, int end) {
        if (anywhere) {
            return start;
        }
        for (int i = start; i < end; i++) {
            if (table[bytes[i] & 0xFF] != NEVER && mayStartAt(bytes, i, end)) {
                return i;
            }
        }
        return -1;
    }

    private boolean mayStartAt(byte[] bytes, int start, int end) {
        int prefix = 0;
        for (int i = start; i < end; i++) {
            int entry = prefix << 8 | (bytes[i] & 0xFF);
            prefix = table[entry];
            if (prefix == UNKNOWN) {
                short learnt = learn(bytes, start, i + 1, end);
                table[entry] = learnt;
                prefix = learnt;
            }
            if (prefix < 0) {
                return prefix == MAYBE;
            }
        }
        return false;
    }

    private short learn(byte[] bytes, int start, int prefixEnd, int end) {
        if (continuesCharacter(bytes[start])) {
            return NEVER;
        }
        boolean wholeCharacters = prefixEnd == end || !continuesCharacter(bytes[prefixEnd]);
        short verdict = wholeCharacters ? verdict(new String(bytes, start, prefixEnd - start, UTF_8)) : UNKNOWN;
        if (verdict != UNKNOWN) {
            return verdict;
        }
        if (prefixEnd - start == MAX_DEPTH || prefixes == MAX_PREFIXES) {
            return MAYBE;
        }
        if (prefixes << 8 == table.length) {
            table = Arrays.copyOf(table, 2 * table.length);
        }
        return (short) prefixes++;
    }

    private static boolean continuesCharacter(byte value) {
        return (value & 0xC0) == 0x80;
    }

    private short verdict(String prefix) {
        short verdict = NEVER;
        for (String context : CONTEXTS) {
            String text = context + prefix;
            if (matcher.reset(text).region(context.length(), text.length()).lookingAt()) {
                return MAYBE;
            }
            verdict = matcher.hitEnd() ? UNKNOWN : verdict;
        }
        return verdict;
    }
}
