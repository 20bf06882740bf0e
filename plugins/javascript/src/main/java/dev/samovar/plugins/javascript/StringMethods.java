package dev.samovar.plugins.javascript;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeJavaObject;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.regexp.NativeRegExp;

/**
 * Shortens the way to the methods of strings, on which most scripts spend most of their time. Rhino gets at the text
 * of "this" by looking up and calling its toString, and runs even the simplest pattern on a backtracking machine.
 */
@SuppressWarnings("serial") // Rhino's functions are serializable, and these are never written.
final class StringMethods {
    private static final List<String> NAMES = List.of(
            "charAt",
            "charCodeAt",
            "endsWith",
            "indexOf",
            "lastIndexOf",
            "match",
            "replace",
            "search",
            "slice",
            "split",
            "startsWith",
            "substr",
            "substring",
            "toLowerCase",
            "toUpperCase",
            "trim");

    /** A pattern of one character out of a set, or of a run of them, as Rhino writes it with its flags. */
    private static final Pattern CHARACTER_RUN = Pattern.compile(
            "/(?:\\\\[sSdDwWtnr\\p{Punct}]|\\[(?:[^]\\\\]|\\\\.)++]|[^\\\\^$|?*+(){}\\[\\]/])(\\+?)/(g?)i?m?");

    private final Memo<String, Optional<CharacterRun>> runs = new Memo<>(pattern -> {
        Matcher parts = CHARACTER_RUN.matcher(pattern);
        return parts.matches()
                ? Optional.of(new CharacterRun(
                        !parts.group(1).isEmpty(), !parts.group(2).isEmpty()))
                : Optional.empty();
    });

    private boolean lastMatchMatters;

    void install(Scriptable globals) {
        Scriptable prototype = ScriptableObject.getClassPrototype(globals, "String");
        for (String name : NAMES) {
            prototype.put(
                    name,
                    prototype,
                    new Shortcut((BaseFunction) prototype.get(name, prototype), name.equals("replace")));
        }
    }

    /** The short way does not note its match in RegExp.lastMatch and the like, so a script that may read those closes it. */
    void consider(String source) {
        lastMatchMatters |= source.contains("RegExp.") || source.contains("RegExp[");
    }

    private final class Shortcut extends BaseFunction {
        private final BaseFunction original;
        private final boolean replaces;

        Shortcut(BaseFunction original, boolean replaces) {
            super(original.getParentScope(), original.getPrototype());
            this.original = original;
            this.replaces = replaces;
        }

        @Override
        public String getFunctionName() {
            return original.getFunctionName();
        }

        @Override
        public int getLength() {
            return original.getLength();
        }

        @Override
        public Object call(Context context, Scriptable scope, @Nullable Scriptable self, Object[] arguments) {
            if (!(self instanceof ScriptableObject) || !self.getClassName().equals("String")) {
                return original.call(context, scope, self, arguments);
            }
            String text = self.toString();
            if (replaces
                    && !lastMatchMatters
                    && arguments.length == 2
                    && arguments[0] instanceof NativeRegExp pattern
                    && arguments[1] instanceof String with
                    && with.indexOf('$') < 0) {
                CharacterRun run = runs.get(pattern.toString()).orElse(null);
                if (run != null) {
                    if (run.everywhere) {
                        pattern.put("lastIndex", pattern, 0);
                    }
                    return run.replace(
                            text,
                            with,
                            c -> original.call(context, scope, new Text(String.valueOf((char) c)), new Object[] {
                                        pattern, ""
                                    })
                                    .toString()
                                    .isEmpty());
                }
            }
            return original.call(context, scope, new Text(text), arguments);
        }
    }

    /** An object that can do nothing but tell its text. */
    private static final class Text extends NativeJavaObject {
        Text(String text) {
            javaObject = text;
        }

        @Override
        public Object getDefaultValue(@Nullable Class<?> hint) {
            return javaObject;
        }
    }

    /** Which characters belong to the set is Rhino's to say. It is asked once for each that turns up. */
    private static final class CharacterRun {
        private final boolean repeats;
        private final boolean everywhere;
        private final BitSet asked = new BitSet();
        private final BitSet members = new BitSet();

        CharacterRun(boolean repeats, boolean everywhere) {
            this.repeats = repeats;
            this.everywhere = everywhere;
        }

        String replace(String text, String with, IntPredicate matches) {
            StringBuilder result = null;
            int copied = 0;
            for (int at = 0; at < text.length() && (everywhere || result == null); at++) {
                if (holds(text.charAt(at), matches)) {
                    result = result == null ? new StringBuilder(text.length()) : result;
                    result.append(text, copied, at).append(with);
                    while (repeats && at + 1 < text.length() && holds(text.charAt(at + 1), matches)) {
                        at++;
                    }
                    copied = at + 1;
                }
            }
            return result == null
                    ? text
                    : result.append(text, copied, text.length()).toString();
        }

        private boolean holds(char character, IntPredicate matches) {
            if (!asked.get(character)) {
                asked.set(character);
                members.set(character, matches.test(character));
            }
            return members.get(character);
        }
    }
}
