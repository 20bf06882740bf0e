package dev.samovar.library.kettle;

/** Questions about users' code that its text answers without a parser. */
public final class SourceText {
    private SourceText() {}

    /** Whether the name occurs other than as part of a longer identifier. Comments and strings count. */
    public static boolean mentions(String source, String name) {
        for (int at = name.isEmpty() ? -1 : source.indexOf(name); at >= 0; at = source.indexOf(name, at + 1)) {
            int end = at + name.length();
            if ((at == 0 || !Character.isJavaIdentifierPart(source.charAt(at - 1)))
                    && (end == source.length() || !Character.isJavaIdentifierPart(source.charAt(end)))) {
                return true;
            }
        }
        return false;
    }
}
