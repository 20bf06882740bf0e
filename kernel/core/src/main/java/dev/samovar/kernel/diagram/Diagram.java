package dev.samovar.kernel.diagram;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.run.KettleFile;
import dev.samovar.api.xml.Element;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A transformation or job as it was laid out in Spoon, with what does not run. It needs no plugin. */
public record Diagram(String name, List<Shape> shapes, List<Arrow> arrows, List<Note> notes) {
    /** The side of a shape, in the units of the saved positions. */
    public static final int SIZE = 32;

    private static final int MAX_POSITION = 1_000_000;
    private static final int GRID = 4 * SIZE;

    /**
     * A step, or one drawn copy of a job entry. Its position is that of its upper left corner.
     *
     * @param number which copy of a job entry it is; 0 for a step
     * @param copies a step's number of copies as it was saved, or "" for one
     */
    public record Shape(String name, int number, String type, int x, int y, String copies) {}

    public record Arrow(Shape from, Shape to, Kind kind, boolean enabled) {}

    public enum Kind {
        /** It gets all of its step's rows, or its turn of them. */
        ROWS,
        /** One of several that each get all rows. */
        COPY,
        ERROR,
        ALWAYS,
        ON_SUCCESS,
        ON_FAILURE
    }

    public record Note(String text, int x, int y, int width, int height) {}

    public static Diagram of(KettleFile file) {
        Element root = file.root();
        List<Element> hops = root.findAll(file.isJob() ? "hops/hop" : "order/hop");
        Set<String> linked = new HashSet<>();
        hops.forEach(hop -> linked.addAll(List.of(hop.text("from"), hop.text("to"))));
        Map<String, Shape> shapes = new LinkedHashMap<>();
        Map<Shape, Element> elements = new HashMap<>();
        for (Element element : root.findAll(file.isJob() ? "entries/entry" : "step")) {
            Element place = file.isJob() ? element : element.find("GUI").orElse(element);
            if (place.flag("draw", true) || linked.contains(element.text("name"))) {
                String copies = element.text("copies").strip();
                // A file that no designer has saved gets its shapes in rows of eight.
                Shape shape = new Shape(
                        element.text("name"),
                        file.isJob() ? number(element, "nr", 0) : 0,
                        element.text("type").strip(),
                        number(place, "xloc", shapes.size() % 8 * GRID),
                        number(place, "yloc", shapes.size() / 8 * GRID),
                        copies.equals("1") ? "" : copies);
                shapes.putIfAbsent(shape.number() + " " + shape.name(), shape);
                elements.put(shape, element);
            }
        }
        Set<List<String>> errorHops = new HashSet<>();
        for (Element error : root.findAll("step_error_handling/error")) {
            if (error.flag("is_enabled", false)) {
                errorHops.add(List.of(error.text("source_step"), error.text("target_step")));
            }
        }
        Map<String, Integer> outgoing = new HashMap<>();
        hops.stream()
                .filter(hop ->
                        hop.flag("enabled", true) && !errorHops.contains(List.of(hop.text("from"), hop.text("to"))))
                .forEach(hop -> outgoing.merge(hop.text("from"), 1, Integer::sum));
        Set<Arrow> arrows = new LinkedHashSet<>();
        for (Element hop : hops) {
            Shape from = shapes.get(number(hop, "from_nr", 0) + " " + hop.text("from"));
            Shape to = shapes.get(number(hop, "to_nr", 0) + " " + hop.text("to"));
            if (from != null && to != null) {
                Element source = requireNonNull(elements.get(from));
                Kind kind = file.isJob()
                        ? condition(hop, source)
                        : errorHops.contains(List.of(from.name(), to.name()))
                                ? Kind.ERROR
                                : !source.flag("distribute", true) && outgoing.getOrDefault(from.name(), 0) > 1
                                        ? Kind.COPY
                                        : Kind.ROWS;
                arrows.add(new Arrow(from, to, kind, hop.flag("enabled", true)));
            }
        }
        return new Diagram(
                file.name(),
                List.copyOf(shapes.values()),
                List.copyOf(arrows),
                root.findAll("notepads/notepad").stream().map(Diagram::note).toList());
    }

    private static Kind condition(Element hop, Element source) {
        if (hop.flag("unconditional", false) || source.flag("start", false)) {
            return Kind.ALWAYS;
        }
        return hop.flag("evaluation", true) ? Kind.ON_SUCCESS : Kind.ON_FAILURE;
    }

    private static Note note(Element note) {
        // "heigth" is Kettle's spelling.
        return new Note(
                note.text("note"),
                number(note, "xloc", 0),
                number(note, "yloc", 0),
                number(note, "width", 0),
                number(note, "heigth", 0));
    }

    private static int number(Element parent, String tag, int otherwise) {
        try {
            return Math.max(
                    -MAX_POSITION,
                    Math.min(MAX_POSITION, Integer.parseInt(parent.text(tag).strip())));
        } catch (NumberFormatException e) {
            return otherwise;
        }
    }
}
