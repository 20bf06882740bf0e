package dev.samovar.plugins.xml;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.Document;
import dev.samovar.library.files.DocumentStep;
import dev.samovar.library.files.RecordOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dom4j.Element;
import org.dom4j.ElementHandler;
import org.dom4j.ElementPath;
import org.dom4j.Node;
import org.jspecify.annotations.Nullable;

/** One running copy of Get data from XML. A file is streamed if the user says where, or if no field can tell. */
final class XmlReading implements DocumentStep.Parser {
    private static final Pattern TOKEN = Pattern.compile("@_(.*?)-");

    private final GetXmlData settings;
    private final StepContext context;
    private final String loopPath;
    private final Query loop;
    private final List<Query> fields = new ArrayList<>();
    private final @Nullable Object[] values;
    private final boolean missingIsNull;
    private final List<String> streamPath;
    private final boolean streamsRows;
    private @Nullable Trees trees;

    /** Ends the parse of a file once the limit is reached. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    XmlReading(GetXmlData settings, StepContext context) {
        this.settings = settings;
        this.context = context;
        loopPath = absolute(settings.loopPath());
        loop = new Query(loopPath);
        values = new Object[settings.fields().size()];
        for (GetXmlData.XmlField field : settings.fields()) {
            Query query = new Query(settings.usesTokens() ? withVariables(field.xpath()) : field.xpath());
            query.setVariables(this::token);
            fields.add(query);
        }
        missingIsNull = context.variables().isOn("KETTLE_XML_MISSING_TAG_YIELDS_NULL_VALUE");
        boolean pruned = !settings.prunePath().isBlank() && !settings.options().inField();
        String path = pruned ? absolute(settings.prunePath()) : loopPath;
        List<String> steps = List.of(path.substring(1).split("/", -1));
        // A file that turns out to be broken must have given no rows, if the run is to go on.
        boolean unnoticed = fields.stream().allMatch(Query::staysInside)
                && steps.stream().allMatch(step -> PlainPath.NAME.matcher(step).matches())
                && !context.outputs().handlesErrors();
        streamPath = pruned || unnoticed ? steps : List.of();
        streamsRows = path.equals(loopPath);
    }

    private static String absolute(String path) {
        return path.strip().startsWith("/") ? path.strip() : "/" + path.strip();
    }

    /** A value goes in as a variable, so that a quote in it stays text. */
    private String withVariables(String xpath) {
        return TOKEN.matcher(xpath).replaceAll(token -> {
            for (int i = 0; i < values.length; i++) {
                if (settings.fields().get(i).value().name().equalsIgnoreCase(token.group(1))) {
                    return "\\$field" + i;
                }
            }
            return Matcher.quoteReplacement(token.group(1));
        });
    }

    private Object token(String variable) {
        if (!variable.matches("field\\d+")) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "An XPath uses the unknown variable $" + variable);
        }
        return String.valueOf(values[Integer.parseInt(variable.substring("field".length()))]);
    }

    @Override
    public void parse(Document document, RecordOutput rows) throws IOException {
        if (document.file() == null || streamPath.isEmpty()) {
            trees = trees == null ? newTrees() : trees;
            write(loop.all(trees.read(document)), rows);
            return;
        }
        Trees streaming = newTrees();
        streaming.watch(new Pruner(rows));
        try {
            streaming.read(document);
        } catch (Enough e) {
            context.log().detailed("The limit is reached");
        }
    }

    private Trees newTrees() {
        return new Trees(settings.validates(), settings.skipsComments(), settings.encoding());
    }

    private void write(List<?> nodes, RecordOutput rows) {
        for (int row = 0; row < nodes.size() && rows.wantsMore(); row++) {
            if (!(nodes.get(row) instanceof Node node)) {
                throw SamovarException.invalid("loopxpath", "gives a value, and must give nodes");
            }
            Arrays.fill(values, null);
            for (int i = 0; i < values.length; i++) {
                String text = text(i, node);
                values[i] = rows.text(i, text == null && !missingIsNull ? "" : text);
            }
            rows.endRow();
        }
    }

    private @Nullable String text(int field, Node node) {
        Query query = fields.get(field);
        if (settings.fields().get(field).outcome() == GetXmlData.Outcome.MARKUP
                && query.first(node) instanceof Node found) {
            return found.asXML();
        }
        return query.text(node);
    }

    private final class Pruner implements ElementHandler {
        private final RecordOutput rows;

        Pruner(RecordOutput rows) {
            this.rows = rows;
        }

        @Override
        public void onStart(ElementPath path) {}

        @Override
        public void onEnd(ElementPath path) {
            if (path.size() != streamPath.size()) {
                return;
            }
            for (int i = 0; i < path.size(); i++) {
                if (!path.getElement(i).getQualifiedName().equals(streamPath.get(i))) {
                    return;
                }
            }
            context.throwIfStopped();
            Element element = path.getCurrent();
            write(streamsRows ? List.of(element) : loop.all(element.getDocument()), rows);
            if (!rows.wantsMore()) {
                throw new Enough();
            }
            if (element.getParent() != null) {
                // The element is its parent's last node so far. The white space before it goes too.
                List<Node> siblings = element.getParent().content();
                do {
                    siblings.remove(siblings.size() - 1);
                } while (!siblings.isEmpty()
                        && siblings.get(siblings.size() - 1) instanceof org.dom4j.Text text
                        && text.getText().isBlank());
            }
        }
    }
}
