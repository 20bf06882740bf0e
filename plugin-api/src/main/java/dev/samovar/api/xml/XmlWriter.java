package dev.samovar.api.xml;

import java.util.Map;

final class XmlWriter {
    private final StringBuilder out = new StringBuilder();

    private XmlWriter() {}

    static String write(Element element) {
        XmlWriter writer = new XmlWriter();
        writer.element(element);
        return writer.out.toString();
    }

    private void element(Element element) {
        out.append('<').append(element.name());
        for (Map.Entry<String, String> attribute : element.attributes().entrySet()) {
            out.append(' ').append(attribute.getKey()).append("=\"");
            escape(attribute.getValue(), true);
            out.append('"');
        }
        if (element.content().isEmpty()) {
            out.append("/>");
            return;
        }
        out.append('>');
        for (Node node : element.content()) {
            if (node instanceof Element child) {
                element(child);
            } else if (node instanceof Node.Text text) {
                escape(text.value(), false);
            } else if (node instanceof Node.Comment comment) {
                out.append("<!--").append(comment.value()).append("-->");
            }
        }
        out.append("</").append(element.name()).append('>');
    }

    // The JDK's writer leaves carriage returns raw, and a parser would then drop them from scripts and separators.
    private void escape(String text, boolean inAttribute) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '&' -> out.append("&amp;");
                case '\r' -> out.append("&#13;");
                case '"', '\n', '\t' -> out.append(inAttribute ? "&#" + (int) c + ";" : String.valueOf(c));
                default -> out.append(c);
            }
        }
    }
}
