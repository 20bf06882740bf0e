package dev.samovar.plugins.xml;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

@Step(id = "AddXML", summary = "Adds a field that holds some of the row's values as an XML element.")
public record AddXml(
        @Setting(value = "valueName", inject = "VALUE_NAME") String resultField,

        @Setting(value = "xml_repeat_element", inject = "ROOT_NODE")
        String root,

        @Setting(value = "encoding", byDefault = "UTF-8", inject = "ENCODING")
        String encoding,

        @Setting(value = "file/omitXMLheader", inject = "OMIT_XML_HEADER")
        boolean omitsDeclaration,

        @Setting(value = "file/omitNullValues", inject = "OMIT_NULL_VALUES")
        boolean omitsNulls,

        @Setting(value = "fields/field", inject = "OUTPUT_FIELDS")
        List<Part> fields)
        implements PureStep {

    record Part(
            @Setting(".") ValueLayout value,

            @Setting(value = "attribute", inject = "OUTPUT_ATTRIBUTE")
            boolean attribute,

            @Setting(
                    value = "attributeParentName",
                    inject = "OUTPUT_ATTRIBUTE_PARENT_NAME",
                    help = "An earlier element; otherwise the root.")
            String parent) {}

    private record Bound(Part part, String tag, int index, ValueFormatter formatter) {}

    /** An element, or the root's own text if it has no tag. */
    private record Child(String tag, String text, Map<String, String> attributes) {}

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        Markup.requireName(root);
        List<Bound> parts = new ArrayList<>();
        for (Part part : fields) {
            int index = input.indexOf(part.value().field());
            Field field = input.field(index);
            // Kettle falls back on the JDK's format for numbers here, and on the field's own for the rest.
            String defaultMask =
                    field.type().isNumeric() ? "#,##0.###" : field.format().mask();
            parts.add(new Bound(
                    part,
                    part.value().tag(),
                    index,
                    environment.conversions().formatter(part.value().applyTo(field, defaultMask))));
        }
        Markup markup = new Markup(FileAccess.charset(encoding), false);
        Schema output = input.append(Field.of(resultField, ValueType.STRING));
        return Binding.mapping(
                output,
                (batch, rejects) -> batch.append(
                        output,
                        rejects.compute(
                                ValueType.STRING,
                                batch.size(),
                                "AddXML001",
                                resultField,
                                (row, into) -> into.appendString(
                                        write(parts, batch, row, markup, environment.conversions())))));
    }

    private String write(List<Bound> parts, Batch batch, int row, Markup markup, Conversions conversions) {
        Map<String, String> rootAttributes = new TreeMap<>();
        List<Child> children = new ArrayList<>();
        for (Bound bound : parts) {
            Column column = batch.column(bound.index());
            boolean isNull = conversions.isNull(column, row);
            if (isNull && omitsNulls) {
                continue;
            }
            String text = isNull
                    ? bound.part().value().nullText()
                    : requireNonNull(bound.formatter().format(column, row));
            if (bound.part().attribute()) {
                attributesOf(bound.part().parent(), children, rootAttributes).put(bound.tag(), text);
            } else {
                children.add(new Child(bound.tag().equals(root) ? "" : bound.tag(), text, new TreeMap<>()));
            }
        }
        StringBuilder out = new StringBuilder(128).append(omitsDeclaration ? "" : Markup.declaration(encoding));
        startTag(root, rootAttributes, markup, out);
        if (children.isEmpty()) {
            return out.append("/>").toString();
        }
        out.append('>');
        for (Child child : children) {
            if (child.tag().isEmpty()) {
                markup.text(child.text(), out);
            } else {
                startTag(child.tag(), child.attributes(), markup, out);
                markup.text(child.text(), out.append('>'));
                out.append("</").append(child.tag()).append('>');
            }
        }
        return out.append("</").append(root).append('>').toString();
    }

    private static Map<String, String> attributesOf(String parent, List<Child> children, Map<String, String> ofRoot) {
        for (Child child : children) {
            if (!parent.isEmpty() && child.tag().equals(parent)) {
                return child.attributes();
            }
        }
        return ofRoot;
    }

    private static void startTag(String tag, Map<String, String> attributes, Markup markup, StringBuilder out) {
        out.append('<').append(tag);
        attributes.forEach((name, value) -> markup.attribute(name, value, out));
    }
}
