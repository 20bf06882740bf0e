package dev.samovar.plugins.xml;

import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.Operator;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.OutputFile;
import dev.samovar.library.files.OutputName;
import dev.samovar.library.files.TextEncoding;
import dev.samovar.library.files.TextFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One running copy of XML output. The spaces and quotes are those that Kettle writes. */
final class XmlWriting implements Operator {
    private final XmlOutput settings;
    private final StepContext context;
    private final Markup markup;
    private final TextFiles files;
    private final List<Value> values = new ArrayList<>();
    private final StringBuilder out = new StringBuilder();
    private final boolean spellsNull;
    private long rowsInFile;

    private record Value(String tag, boolean attribute, String nullText, int index, ValueFormatter formatter) {}

    XmlWriting(XmlOutput settings, StepContext context) {
        this.settings = settings;
        this.context = context;
        Markup.requireName(settings.root());
        Markup.requireName(settings.rowTag());
        TextEncoding encoding = TextEncoding.of(settings.encoding(), context);
        markup = new Markup(encoding.charset(), true);
        spellsNull = context.variables().isOn("KETTLE_COMPATIBILITY_XML_OUTPUT_NULL_VALUES");
        OutputName.Resolved name = settings.name().resolve(context);
        TextFiles parts = new TextFiles(
                context,
                settings.servlet()
                        ? null
                        : part -> settings.splitEvery() > 0
                                ? name.part(String.format(Locale.ROOT, "%05d", part + 1))
                                : name,
                new OutputFile.Options(false, true, settings.addToResult()),
                encoding,
                settings.zipped() ? Compression.ZIP : Compression.NONE);
        files = context.own(parts);
        parts.endWith("</" + settings.root() + ">\n");
        if (!settings.waitsForRows()) {
            startFile();
        }
    }

    private void startFile() {
        StringBuilder start =
                new StringBuilder("<?xml version='1.0' encoding='" + settings.encoding() + "'?>\n<" + settings.root());
        if (!settings.namespace().isEmpty()) {
            markup.attribute("xmlns", settings.namespace(), start);
        }
        files.write(start.append(">\n"));
        rowsInFile = 0;
    }

    @Override
    public void bind(Schema input) {
        for (int i = 0; settings.fields().isEmpty() && i < input.size(); i++) {
            values.add(new Value(
                    Markup.requireName(input.field(i).name()),
                    false,
                    "",
                    i,
                    context.conversions().formatter(input.field(i))));
        }
        for (XmlOutput.Part part : settings.fields()) {
            ValueLayout layout = part.value();
            int index = input.indexOf(layout.field());
            Field field = layout.applyTo(input.field(index), "").withSize(layout.length(), layout.precision());
            boolean attribute = part.place() == XmlOutput.Place.ATTRIBUTE;
            values.add(new Value(
                    layout.tag(),
                    attribute,
                    attribute && spellsNull && field.type().isText() ? "null" : "",
                    index,
                    context.conversions().formatter(field)));
        }
    }

    @Override
    public void accept(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            if (!files.isOpen()) {
                startFile();
            }
            writeRow(batch, row);
            if (++rowsInFile == settings.splitEvery() || row == batch.size() - 1) {
                files.write(out);
                files.markFilled();
                out.setLength(0);
            }
            if (rowsInFile == settings.splitEvery()) {
                files.endFile();
            }
        }
        context.counters().add(Counter.OUTPUT, batch.size());
        context.outputs().emit(batch);
    }

    private void writeRow(Batch batch, int row) {
        out.append('<').append(settings.rowTag());
        for (Value value : values) {
            String text = value.attribute() ? value.formatter().format(batch.column(value.index()), row) : null;
            if (text != null || !value.nullText().isEmpty()) {
                markup.attribute(value.tag(), text == null ? value.nullText() : text, out);
            }
        }
        int content = out.append('>').length();
        for (int i = 0; i < values.size(); i++) {
            if (!values.get(i).attribute()) {
                out.append(i > 0 ? " " : "");
                writeElement(values.get(i), batch.column(values.get(i).index()), row);
            }
        }
        if (out.length() == content) {
            out.replace(content - 1, content, " />\n");
        } else {
            out.append("</").append(settings.rowTag()).append(">\n");
        }
    }

    private void writeElement(Value value, Column column, int row) {
        if (settings.omitsNulls()
                && !settings.fields().isEmpty()
                && context.conversions().isNull(column, row)) {
            return;
        }
        String text = value.formatter().format(column, row);
        out.append('<').append(value.tag());
        if (text == null) {
            out.append(" />");
        } else {
            markup.text(text, out.append('>'));
            out.append("</").append(value.tag()).append('>');
        }
    }
}
