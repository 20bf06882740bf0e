package dev.samovar.plugins.xml;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.dom4j.Branch;
import org.dom4j.Element;
import org.dom4j.Namespace;
import org.dom4j.Node;
import org.jaxen.BaseXPath;
import org.jaxen.Context;
import org.jaxen.JaxenException;
import org.jaxen.JaxenRuntimeException;
import org.jaxen.Navigator;
import org.jaxen.dom4j.DocumentNavigator;
import org.jaxen.expr.LocationPath;
import org.jaxen.function.StringFunction;
import org.jspecify.annotations.Nullable;

/** An XPath 1.0 expression. A name without a prefix also finds elements in a default namespace. Not thread-safe. */
final class Query {
    private final String text;
    private final Compiled xpath;
    private final @Nullable PlainPath plain;
    private @Nullable Node start;
    private org.dom4j.@Nullable Document scanned;
    private final Map<String, String> declared = new HashMap<>();

    Query(String text) {
        this.text = text;
        plain = PlainPath.parse(text);
        try {
            xpath = new Compiled(text);
        } catch (JaxenException e) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING, "'" + text + "' is not an XPath: " + e.getMessage(), e);
        }
        xpath.setNamespaceContext(this::namespace);
    }

    /** Whether the result is sure to depend on nothing but an element's content, and its ancestors' attributes. */
    boolean staysInside() {
        return plain != null;
    }

    void setVariables(Function<String, Object> values) {
        xpath.setVariableContext((uri, prefix, name) -> values.apply(name));
    }

    /** The text of the first result, or null if there is none. */
    @Nullable
    String text(Node from) {
        Object first = first(from);
        return first instanceof Node node
                ? node.getStringValue()
                : first == null ? null : StringFunction.evaluate(first, xpath.getNavigator());
    }

    @Nullable
    Object first(Node from) {
        if (plain != null && from instanceof Element element) {
            return plain.first(element);
        }
        List<?> all = all(from);
        return all.isEmpty() ? null : all.get(0);
    }

    /** All results, in the order of the document. */
    List<?> all(Node from) {
        start = from;
        try {
            return xpath.select(from);
        } catch (JaxenException | JaxenRuntimeException e) {
            throw new SamovarException(ErrorCode.INVALID_DATA, "The XPath " + text + " fails: " + e.getMessage(), e);
        }
    }

    /** A prefix means what it does at the start node, or else where the document first declares it. */
    private @Nullable String namespace(String prefix) {
        Node node = requireNonNull(start);
        Element element = node instanceof Element own
                ? own
                : node instanceof org.dom4j.Document whole ? whole.getRootElement() : node.getParent();
        Namespace inScope = element == null ? null : element.getNamespaceForPrefix(prefix);
        if (inScope != null) {
            return inScope.getURI();
        }
        if (!Objects.equals(node.getDocument(), scanned)) {
            scanned = node.getDocument();
            declared.clear();
            collectPrefixes(scanned.getRootElement());
        }
        return declared.get(prefix);
    }

    private void collectPrefixes(Element element) {
        declared.putIfAbsent(element.getNamespacePrefix(), element.getNamespaceURI());
        element.declaredNamespaces()
                .forEach(namespace -> declared.putIfAbsent(namespace.getPrefix(), namespace.getURI()));
        element.elements().forEach(this::collectPrefixes);
    }

    private static final class Compiled extends BaseXPath {
        private static final long serialVersionUID = 1;

        Compiled(String text) throws JaxenException {
            super(text, newNavigator());
        }

        private static Navigator newNavigator() {
            return new DocumentNavigator() {
                @Override
                public Iterator<?> getChildAxisIterator(Object parent, String name, String prefix, String uri) {
                    if ((uri != null && !uri.isEmpty()) || !(parent instanceof Branch branch)) {
                        return super.getChildAxisIterator(parent, name, prefix, uri);
                    }
                    List<Node> children = new ArrayList<>();
                    for (int i = 0; i < branch.nodeCount(); i++) {
                        if (PlainPath.isNamed(branch.node(i), name)) {
                            children.add(branch.node(i));
                        }
                    }
                    return children.iterator();
                }

                @Override
                public Object getDocument(String uri) throws org.jaxen.FunctionCallException {
                    throw new org.jaxen.FunctionCallException("document() would read another file");
                }
            };
        }

        /** Jaxen's own sort takes time that grows with the square of the number of siblings. */
        List<?> select(Node from) throws JaxenException {
            if (!(getRootExpr() instanceof LocationPath path) || !path.isAbsolute() || from.getDocument() == null) {
                return selectNodes(from);
            }
            Context context = getContext(from);
            List<?> nodes = List.of(from.getDocument());
            for (Object step : path.getSteps()) {
                context.setNodeSet(new ArrayList<>(nodes));
                nodes = ((org.jaxen.expr.Step) step).evaluate(context);
            }
            if (nodes.size() < 2) {
                return nodes;
            }
            Set<Object> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
            wanted.addAll(nodes);
            List<Object> ordered = new ArrayList<>(nodes.size());
            collect(from.getDocument(), wanted, ordered);
            return ordered.size() == wanted.size() ? ordered : selectNodes(from);
        }

        private static void collect(Node node, Set<Object> wanted, List<Object> ordered) {
            if (wanted.contains(node)) {
                ordered.add(node);
            }
            for (int i = 0; node instanceof Element element && i < element.attributeCount(); i++) {
                collect(element.attribute(i), wanted, ordered);
            }
            for (int i = 0; node instanceof Branch branch && i < branch.nodeCount(); i++) {
                collect(branch.node(i), wanted, ordered);
            }
        }
    }
}
