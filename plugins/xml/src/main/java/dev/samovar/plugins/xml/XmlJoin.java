package dev.samovar.plugins.xml;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.Document;
import dev.samovar.library.files.RowText;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.dom4j.Branch;
import org.dom4j.Element;
import org.dom4j.Node;

@Step(id = "XMLJoin", summary = "Puts the XML fragments of one stream into the document of another.")
public record XmlJoin(
        @Setting(value = "targetXMLstep", inject = "TARGET_XML_STEP")
        String targetStep,

        @Setting(value = "targetXMLfield", inject = "TARGET_XML_FIELD")
        String targetField,

        @Setting(value = "sourceXMLstep", inject = "SOURCE_XML_STEP")
        String sourceStep,

        @Setting(value = "sourceXMLfield", inject = "SOURCE_XML_FIELD")
        String sourceField,

        @Setting(value = "targetXPath", inject = "TARGET_XPATH")
        String xpath,

        @Setting(
                value = "complexJoin",
                inject = "COMPLEX_JOIN",
                help = "A ? in the XPath stands for the value of the comparison field.")
        boolean byRow,

        @Setting(value = "joinCompareField", inject = "JOIN_COMPARE_FIELD")
        String compareField,

        @Setting(value = "valueXMLField", inject = "VALUE_XML_FIELD")
        String resultField,

        @Setting(value = "encoding", byDefault = "UTF-8", inject = "ENCODING")
        String encoding,

        @Setting(value = "omitXMLHeader", inject = "OMIT_XML_HEADER")
        boolean omitsDeclaration,

        @Setting(value = "omitNullValues", inject = "OMIT_NULL_VALUES")
        boolean omitsEmpty)
        implements TaskStep {

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public List<String> infoSteps() {
        return List.of(targetStep, sourceStep);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.of(targetStep).map(this::schema);
    }

    private Schema schema(Schema target) {
        return target.append(Field.of(resultField, ValueType.STRING));
    }

    @Override
    public Task open(StepContext context) {
        return unused -> {
            Batch targets = context.input(targetStep).next();
            if (targets == null) {
                return;
            }
            if (targets.size() > 1 || context.input(targetStep).hasMore()) {
                context.log().basic("Only the first row of '" + targetStep + "' is used");
            }
            Trees trees = new Trees(false, false, "");
            org.dom4j.Document document =
                    parse(trees, new RowText(context.conversions()).of(targets.row(0)), targetField);
            join(document, trees, context);
            StringBuilder out = new StringBuilder(omitsDeclaration ? "" : Markup.declaration(encoding));
            writeContent(document, new Markup(FileAccess.charset(encoding), false), out);
            context.outputs()
                    .emit(targets.slice(0, 1)
                            .append(schema(targets.schema()), Column.of(ValueType.STRING, out.toString())));
        };
    }

    private void join(org.dom4j.Document document, Trees trees, StepContext context) {
        RowText text = new RowText(context.conversions());
        Element fixed = byRow ? null : find(new Query(xpath), xpath, document);
        // Between quotes, the value goes in as a variable, so that a quote in it stays text.
        String template = xpath.replace("'?'", "$value").replace("\"?\"", "$value");
        Query reused = byRow && !template.contains("?") ? new Query(template) : null;
        for (Batch batch : context.input(sourceStep)) {
            for (Row row : batch.rows()) {
                Element parent = fixed;
                if (parent == null) {
                    String value = text.of(row).get(compareField);
                    Query query = reused != null ? reused : new Query(template.replace("?", value));
                    query.setVariables(name -> value);
                    parent = find(query, xpath.replace("?", value), document);
                }
                parent.add(
                        parse(trees, text.of(row), sourceField).getRootElement().detach());
            }
        }
    }

    private static Element find(Query query, String shown, org.dom4j.Document document) {
        if (query.first(document) instanceof Element element) {
            return element;
        }
        throw new SamovarException(ErrorCode.INVALID_DATA, "The XPath " + shown + " finds no element in the target");
    }

    private static org.dom4j.Document parse(Trees trees, RowText row, String field) {
        try {
            return trees.read(new Document(null, row.required(field)));
        } catch (IOException e) {
            throw SamovarException.io("read the field '" + field + "'", e);
        }
    }

    private void writeContent(Branch parent, Markup markup, StringBuilder out) {
        for (Node node : parent.content()) {
            switch (node.getNodeType()) {
                case Node.ELEMENT_NODE -> writeElement((Element) node, markup, out);
                case Node.TEXT_NODE, Node.CDATA_SECTION_NODE -> markup.text(node.getText(), out);
                case Node.COMMENT_NODE, Node.PROCESSING_INSTRUCTION_NODE -> out.append(node.asXML());
                default -> {}
            }
        }
    }

    private void writeElement(Element element, Markup markup, StringBuilder out) {
        int start = out.length();
        Map<String, String> attributes = new TreeMap<>();
        element.attributes().forEach(attribute -> attributes.put(attribute.getQualifiedName(), attribute.getValue()));
        out.append('<').append(element.getQualifiedName());
        Set<org.dom4j.Namespace> namespaces = new LinkedHashSet<>(element.declaredNamespaces());
        Element parent = element.getParent();
        if (parent == null
                || !element.getNamespace().equals(parent.getNamespaceForPrefix(element.getNamespacePrefix()))) {
            namespaces.add(element.getNamespace());
        }
        for (org.dom4j.Namespace namespace : namespaces) {
            // As in Kettle, a fragment without a namespace takes on the default one of its place.
            if (!namespace.getURI().isEmpty()) {
                markup.attribute(
                        namespace.getPrefix().isEmpty() ? "xmlns" : "xmlns:" + namespace.getPrefix(),
                        namespace.getURI(),
                        out);
            }
        }
        attributes.forEach((name, value) -> markup.attribute(name, value, out));
        int content = out.append('>').length();
        writeContent(element, markup, out);
        if (out.length() > content) {
            out.append("</").append(element.getQualifiedName()).append('>');
        } else if (omitsEmpty && attributes.isEmpty() && parent != null) {
            out.setLength(start);
        } else {
            out.insert(content - 1, '/');
        }
    }
}
