package dev.samovar.distribution;

import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes small jobs for tests. */
public final class Kjb {
    private Kjb() {}

    public static Element entry(String name, String type, String settings) {
        return XmlReader.parse("<entry><name>" + name + "</name><type>" + type + "</type>" + settings + "</entry>");
    }

    /** Runs the file of this name in the job's own folder. */
    public static Element call(String name, String file, String moreSettings) {
        return entry(
                name,
                file.endsWith(".kjb") ? "JOB" : "TRANS",
                "<filename>${Internal.Entry.Current.Directory}/" + file + "</filename>" + moreSettings);
    }

    public static Element say(String message) {
        return entry("Say", "WRITE_TO_LOG", "<logmessage>" + message + "</logmessage><loglevel>Basic</loglevel>");
    }

    /** Waits until a file exists. */
    public static Element waitFor(Path file) {
        return entry(
                "Wait",
                "WAIT_FOR_FILE",
                "<filename>" + file
                        + "</filename><maximum_timeout>0</maximum_timeout><check_cycle_time>1</check_cycle_time>");
    }

    public static Element parameters(String... names) {
        return Element.of(
                "parameters",
                Stream.of(names)
                        .map(name -> Element.of("parameter", List.of(Element.of("name", name))))
                        .toList());
    }

    /** Saves the entries as a chain of success hops after Start. Other elements are saved beside them. */
    public static Path chain(Path file, Element... parts) throws IOException {
        List<Element> entries = new ArrayList<>(List.of(entry("Start", "SPECIAL", "<start>Y</start>")));
        List<Element> hops = new ArrayList<>();
        List<Element> all = new ArrayList<>();
        for (Element part : parts) {
            if (part.name().equals("entry")) {
                hops.add(XmlReader.parse(
                        "<hop><from>%s</from><to>%s</to><evaluation>Y</evaluation><unconditional>%s</unconditional></hop>"
                                .formatted(
                                        entries.get(entries.size() - 1).text("name"),
                                        part.text("name"),
                                        hops.isEmpty() ? "Y" : "N")));
                entries.add(part);
            } else {
                all.add(part);
            }
        }
        all.add(Element.of("entries", entries));
        all.add(Element.of("hops", hops));
        return Files.writeString(file, Element.of("job", all).toString());
    }
}
