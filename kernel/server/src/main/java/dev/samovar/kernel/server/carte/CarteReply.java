package dev.samovar.kernel.server.carte;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.xml.Element;
import dev.samovar.kernel.server.http.Request;
import dev.samovar.kernel.text.Markup;
import java.util.List;

/** Carte's replies: XML or, where a client has not asked for that, a page with the same content. */
final class CarteReply {
    private CarteReply() {}

    static Element tag(String name, Object value) {
        String text = value instanceof Boolean flag ? (flag ? "Y" : "N") : value.toString();
        return Element.of(name, text);
    }

    static Element ok(String message, String id) {
        return webResult("OK", message, id);
    }

    static Element error(String message) {
        return webResult("ERROR", message, "");
    }

    private static Element webResult(String result, String message, String id) {
        return Element.of("webresult", List.of(tag("result", result), tag("message", message), tag("id", id)));
    }

    static void send(Request request, Element reply, boolean asXml) {
        StringBuilder text = new StringBuilder();
        if (asXml) {
            xml(reply, "", text.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"));
        } else {
            html(reply, text.append("<!DOCTYPE html>\n<meta charset=\"utf-8\"><title>Samovar</title>\n"));
        }
        request.context()
                .contentType((asXml ? "text/xml" : "text/html") + ";charset=utf-8")
                .result(text.toString().getBytes(UTF_8));
    }

    // One tag to a line, as scripts that grep Carte's replies expect.
    private static void xml(Element element, String indent, StringBuilder out) {
        out.append(indent).append('<').append(element.name());
        if (element.content().isEmpty()) {
            out.append("/>\n");
            return;
        }
        out.append('>').append(Markup.escape(element.text()));
        if (!element.children().isEmpty()) {
            out.append('\n');
            element.children().forEach(child -> xml(child, indent + "  ", out));
            out.append(indent);
        }
        out.append("</").append(element.name()).append(">\n");
    }

    private static void html(Element element, StringBuilder out) {
        if (element.children().isEmpty()) {
            out.append("<pre style=\"margin:0\">")
                    .append(Markup.escape(element.text()))
                    .append("</pre>");
            return;
        }
        out.append("<table>\n");
        for (Element child : element.children()) {
            html(
                    child,
                    out.append("<tr><th align=\"left\" valign=\"top\">")
                            .append(child.name())
                            .append("<td>"));
            out.append('\n');
        }
        out.append("</table>");
    }
}
