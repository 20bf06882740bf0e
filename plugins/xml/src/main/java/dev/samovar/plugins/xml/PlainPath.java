package dev.samovar.plugins.xml;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.dom4j.Element;
import org.dom4j.Node;
import org.jspecify.annotations.Nullable;

/** A relative XPath of nothing but names, such as {@code item/@id}, which needs no XPath engine. */
record PlainPath(int up, List<String> children, String attribute) {
    static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.-]*");

    static @Nullable PlainPath parse(String text) {
        String[] steps = text.split("/", -1);
        int up = 0;
        List<String> children = new ArrayList<>();
        String attribute = "";
        for (int i = 0; i < steps.length; i++) {
            String step = steps[i];
            if (step.equals("..") && children.isEmpty()) {
                up++;
            } else if (NAME.matcher(step).matches()) {
                children.add(step);
            } else if (i == steps.length - 1
                    && step.startsWith("@")
                    && NAME.matcher(step.substring(1)).matches()) {
                attribute = step.substring(1);
            } else if (!step.equals(".")) {
                return null;
            }
        }
        // Of an ancestor only the attributes are known while a file is streamed.
        return up > 0 && (attribute.isEmpty() || !children.isEmpty()) ? null : new PlainPath(up, children, attribute);
    }

    static boolean isNamed(Node node, String name) {
        return node instanceof Element element
                && element.getName().equals(name)
                && element.getNamespacePrefix().isEmpty();
    }

    @Nullable
    Node first(Element start) {
        Element from = start;
        for (int i = 0; i < up && from != null; i++) {
            from = from.getParent();
        }
        return from == null ? null : first(from, 0);
    }

    private @Nullable Node first(Element parent, int step) {
        if (step == children.size()) {
            return attribute.isEmpty() ? parent : attributeOf(parent);
        }
        for (int i = 0, count = parent.nodeCount(); i < count; i++) {
            Node child = parent.node(i);
            Node found = isNamed(child, children.get(step)) ? first((Element) child, step + 1) : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private @Nullable Node attributeOf(Element element) {
        for (int i = 0, count = element.attributeCount(); i < count; i++) {
            org.dom4j.Attribute candidate = element.attribute(i);
            if (candidate.getName().equals(attribute)
                    && candidate.getNamespacePrefix().isEmpty()) {
                return candidate;
            }
        }
        return null;
    }
}
