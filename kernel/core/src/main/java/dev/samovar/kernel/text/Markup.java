package dev.samovar.kernel.text;

/** Puts users' text into HTML, SVG or XML so that it stays text. */
public final class Markup {
    private Markup() {}

    /** For content and quoted attributes. Characters that XML cannot hold become spaces. */
    public static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF&&[^\\n\\t]]", " ");
    }
}
