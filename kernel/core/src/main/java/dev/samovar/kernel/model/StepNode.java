package dev.samovar.kernel.model;

import dev.samovar.api.run.KettleFile;
import dev.samovar.api.setting.Binder;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.util.List;

/** One step of a transformation, with no variable expanded. Equal only to itself. */
public final class StepNode {
    /** The tags that belong to the engine and the designer, and not to the step's own settings. */
    public static final List<String> ENVELOPE = List.of(
            "name",
            "type",
            "description",
            "distribute",
            "copies",
            "partitioning",
            "target_step_partitioning",
            "attributes",
            "GUI");

    private final Element element;
    private final String name;
    private final Binder binder;

    StepNode(Element element) {
        this.element = element;
        this.binder = new Binder(element, ENVELOPE);
        this.name = element.text("name");
    }

    public Element element() {
        return element;
    }

    /** Makes its plugin, with variables as they are now. */
    public <T> T bind(Class<T> plugin, Variables variables) {
        return binder.bind(plugin, variables);
    }

    public String name() {
        return name;
    }

    public String type() {
        return element.text("type").strip();
    }

    /** Whether rows are dealt to the outgoing hops in turn, and not copied to all. */
    public boolean distributes() {
        return element.flag("distribute", true);
    }

    public boolean isDrawn() {
        return element.flag("GUI/draw", true);
    }

    /** The file and step, for the front of a message. */
    public String placeIn(KettleFile file) {
        return file.path() + ", step '" + name + "'";
    }
}
