package dev.samovar.kernel.model;

import dev.samovar.api.run.KettleFile;
import dev.samovar.api.setting.Binder;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One drawn copy of a job entry, with no variable expanded. Equal only to itself. */
public final class EntryNode {
    /** The tags that belong to the engine and the designer, and not to the entry's own settings. */
    public static final List<String> ENVELOPE = List.of(
            "name", "type", "description", "attributes", "attributes_kjc", "parallel", "draw", "nr", "xloc", "yloc");

    private final Element element;
    private final String name;
    private final Binder binder;
    private final boolean launchesInParallel;
    final List<Hop> hops = new ArrayList<>();

    /** An enabled hop. A conditional one is followed when the entry's result equals {@code onSuccess}. */
    public record Hop(EntryNode to, boolean unconditional, boolean onSuccess) {}

    EntryNode(Element element, boolean launchesInParallel) {
        this.element = element;
        this.binder = new Binder(element, ENVELOPE);
        this.name = element.text("name");
        this.launchesInParallel = launchesInParallel;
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

    public boolean launchesInParallel() {
        return launchesInParallel;
    }

    /** In the order of the file, which is the order in which they are followed. */
    public List<Hop> hops() {
        return Collections.unmodifiableList(hops);
    }

    /** The file and entry, for the front of a message. */
    public String placeIn(KettleFile file) {
        return file.path() + ", entry '" + name + "'";
    }
}
