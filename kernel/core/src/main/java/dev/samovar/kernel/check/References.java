package dev.samovar.kernel.check;

import dev.samovar.api.xml.Element;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Finds the variables that saved settings refer to. */
final class References {
    // Narrower than what expands, so that a LIKE pattern, a regular expression or a shell's ${1%.*} is not taken for
    // one.
    private static final Pattern REFERENCE =
            Pattern.compile("\\$\\{([\\p{L}_][\\p{L}\\w.:\\- ]{0,200}+)}|%%([\\p{L}_][\\w.]{0,200}+)%%");

    private static final Set<String> LABELS = Set.of("name", "description", "attributes", "attributes_kjc");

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

    /** Shows each tag of a step or entry that has a text, after the tag that holds it. Its name and notes are no settings. */
    static void forEachSetting(Element step, BiConsumer<Element, Element> visitor) {
        step.children().stream()
                .filter(child -> !LABELS.contains(child.name()))
                .forEach(child -> visit(step, child, visitor));
    }

    private static void visit(Element parent, Element tag, BiConsumer<Element, Element> visitor) {
        tag.children().forEach(child -> visit(tag, child, visitor));
        if (tag.children().isEmpty() && !tag.content().isEmpty()) {
            visitor.accept(parent, tag);
        }
    }
}
