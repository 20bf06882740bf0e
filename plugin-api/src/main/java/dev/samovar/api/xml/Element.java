package dev.samovar.api.xml;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An XML element with all of its content, understood or not, so that it can be written out again without loss.
 * Immutable.
 *
 * <p>A path is a list of tag names with slashes between them; "." is the element itself. As in Kettle, names match in
 * any case, and the first match counts.
 */
public final class Element implements Node {
    private final String name;
    private final Map<String, String> attributes;
    private final List<Node> content;
    private final List<Element> children;
    private final int line;

    public Element(String name, Map<String, String> attributes, List<? extends Node> content, int line) {
        this.name = name;
        this.attributes =
                attributes.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
        this.content = List.copyOf(content);
        this.line = line;
        List<Element> elements = new ArrayList<>();
        for (Node node : content) {
            if (node instanceof Element element) {
                elements.add(element);
            }
        }
        this.children = List.copyOf(elements);
    }

    public static Element of(String name, String text) {
        return new Element(name, Map.of(), text.isEmpty() ? List.of() : List.of(new Node.Text(text)), 0);
    }

    public static Element of(String name, List<Element> children) {
        return new Element(name, Map.of(), children, 0);
    }

    public String name() {
        return name;
    }

    public Map<String, String> attributes() {
        return attributes;
    }

    public List<Node> content() {
        return content;
    }

    public List<Element> children() {
        return children;
    }

    /** The line of the start tag, or 0 for an element that came from no file. */
    public int line() {
        return line;
    }

    /** The element's own text, not trimmed. White space between child elements does not count. */
    public String text() {
        String text = "";
        for (Node node : content) {
            if (node instanceof Node.Text piece) {
                text = text.isEmpty() ? piece.value() : text + piece.value();
            }
        }
        return !children.isEmpty() && text.isBlank() ? "" : text;
    }

    /** The text at a path. Like Kettle, this does not tell an absent tag from an empty one. */
    public String text(String path) {
        Optional<Element> element = find(path);
        return element.isPresent() ? element.get().text() : "";
    }

    /** Whether the text at a path is "Y" or "true"; {@code otherwise} if there is none. */
    public boolean flag(String path, boolean otherwise) {
        String text = text(path).strip();
        return text.isEmpty() ? otherwise : isYes(text);
    }

    /** Whether a text is one of the spellings that Kettle's files use for a ticked box. */
    public static boolean isYes(String text) {
        return text.equalsIgnoreCase("Y") || text.equalsIgnoreCase("YES") || text.equalsIgnoreCase("TRUE");
    }

    public Optional<Element> find(String path) {
        List<Element> all = findAll(path);
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(0));
    }

    /** Every element that the last name of the path matches: "fields/field" gives all fields. */
    public List<Element> findAll(String path) {
        if (path.equals(".")) {
            return List.of(this);
        }
        int slash = path.indexOf('/');
        String first = slash < 0 ? path : path.substring(0, slash);
        List<Element> found = new ArrayList<>();
        for (Element child : children) {
            if (child.name.equalsIgnoreCase(first)) {
                if (slash >= 0) {
                    return child.findAll(path.substring(slash + 1));
                }
                found.add(child);
            }
        }
        return found;
    }

    /** Like {@link #find}, but the path may start at any depth. */
    public Optional<Element> search(String path) {
        Optional<Element> found = find(path);
        for (int i = 0; i < children.size() && found.isEmpty(); i++) {
            found = children.get(i).search(path);
        }
        return found;
    }

    public Element withContent(List<? extends Node> content) {
        return new Element(name, attributes, content, line);
    }

    /** A copy in which these elements stand in place of all that the path matches. Missing parents are added. */
    public Element replaceAll(String path, List<Element> replacements) {
        int slash = path.indexOf('/');
        String first = slash < 0 ? path : path.substring(0, slash);
        List<Element> old = findAll(first);
        List<Element> fresh = replacements;
        if (slash >= 0) {
            old = old.subList(0, Math.min(1, old.size()));
            Element parent = old.isEmpty() ? of(first, "") : old.get(0);
            fresh = List.of(parent.replaceAll(path.substring(slash + 1), replacements));
        }
        List<Node> changed = new ArrayList<>(content);
        int position = old.isEmpty() ? changed.size() : changed.indexOf(old.get(0));
        changed.removeAll(old);
        changed.addAll(position, fresh);
        return withContent(changed);
    }

    /** A copy with this text at the path. */
    public Element withText(String path, String text) {
        return replaceAll(path, List.of(of(path.substring(path.lastIndexOf('/') + 1), text)));
    }

    /** The element as XML text. */
    @Override
    public String toString() {
        return XmlWriter.write(this);
    }
}
