package dev.samovar.kernel.check;

import dev.samovar.api.xml.Element;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds the variables that saved settings refer to. */
final class References {
    // Narrower than what expands, so that a LIKE pattern, a regular expression or a shell's ${1%.*} is not taken for
    // one.
    private static final Pattern REFERENCE =
            Pattern.compile("\\$\\{([\\p{L}_][\\p{L}\\w.:\\- ]{0,200}+)}|%%([\\p{L}_][\\w.]{0,200}+)%%");

    private References() {}

    static List<String> in(String text) {
        if (!text.contains("${") && !text.contains("%%")) {
            return List.of();
        }
        return REFERENCE
                .matcher(text)
                .results()
                .map(match -> match.group(match.group(1) == null ? 2 : 1))
                .toList();
    }

    /** Shows each element below this one that has a text. */
    static void forEachText(Element parent, Consumer<Element> visitor) {
        for (Element child : parent.children()) {
            if (!child.children().isEmpty()) {
                forEachText(child, visitor);
            } else if (!child.content().isEmpty()) {
                visitor.accept(child);
            }
        }
    }
}
