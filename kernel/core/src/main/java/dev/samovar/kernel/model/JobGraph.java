package dev.samovar.kernel.model;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.xml.Element;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The entries of a job that can be reached from its start, and the enabled hops between them. */
public final class JobGraph {
    private final List<EntryNode> entries = new ArrayList<>();

    public JobGraph(KettleFile file) {
        List<Element> elements = file.root().findAll("entries/entry");
        // An entry drawn twice is saved twice, and Kettle runs both copies with the settings of the first.
        Map<String, Element> originals = new HashMap<>();
        for (Element element : elements) {
            if (number(element.text("nr")).equals("0")) {
                originals.putIfAbsent(element.text("name"), element);
            }
        }
        Map<String, EntryNode> copies = new HashMap<>();
        for (Element element : elements) {
            EntryNode entry = new EntryNode(
                    originals.getOrDefault(element.text("name"), element), element.flag("parallel", false));
            boolean first = copies.putIfAbsent(key(element, "name", "nr"), entry) == null;
            if (first && entries.isEmpty() && element.flag("start", false)) {
                entries.add(entry);
            }
        }
        if (entries.isEmpty()) {
            throw new SamovarException(ErrorCode.MALFORMED_FILE, file.path() + ": the job has no Start entry");
        }
        for (Element hop : file.root().findAll("hops/hop")) {
            EntryNode from = copies.get(key(hop, "from", "from_nr"));
            EntryNode to = copies.get(key(hop, "to", "to_nr"));
            if (from != null
                    && to != null
                    && hop.flag("enabled", true)
                    && from.hops.stream().noneMatch(known -> known.to().equals(to))) {
                boolean unconditional = hop.flag("unconditional", false);
                from.hops.add(new EntryNode.Hop(to, unconditional, hop.flag("evaluation", true)));
            }
        }
        addReachable();
    }

    private void addReachable() {
        Set<EntryNode> seen = new HashSet<>(entries);
        for (int next = 0; next < entries.size(); next++) {
            for (EntryNode.Hop hop : entries.get(next).hops) {
                if (seen.add(hop.to())) {
                    entries.add(hop.to());
                }
            }
        }
    }

    private static String key(Element element, String nameTag, String numberTag) {
        return number(element.text(numberTag)) + " " + element.text(nameTag);
    }

    private static String number(String text) {
        return text.isBlank() ? "0" : text.strip();
    }

    public EntryNode start() {
        return entries.get(0);
    }

    public List<EntryNode> entries() {
        return Collections.unmodifiableList(entries);
    }
}
