package dev.samovar.api.run;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.xml.Element;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A transformation or job as it was read, with no variable expanded. Immutable. */
public final class KettleFile {
    private final Path path;
    private final Element root;
    private final boolean isJob;

    public record Parameter(String name, String defaultValue, String description) {}

    public KettleFile(Path path, Element root) {
        this.path = path;
        this.root = root;
        this.isJob = root.name().equalsIgnoreCase("job");
        if (!isJob && !root.name().equalsIgnoreCase("transformation")) {
            throw new SamovarException(
                    ErrorCode.MALFORMED_FILE,
                    path + " is neither a transformation nor a job: its first tag is <" + root.name() + ">");
        }
    }

    public Path path() {
        return path;
    }

    public Element root() {
        return root;
    }

    public boolean isJob() {
        return isJob;
    }

    /** The element that holds the file's own settings: a job's root, or a transformation's {@code <info>}. */
    public Element info() {
        return isJob ? root : root.find("info").orElse(root);
    }

    /** The name saved in the file or, without one, that of the file itself. */
    public String name() {
        String name = info().text("name");
        return name.isEmpty() ? String.valueOf(path.getFileName()).replaceFirst("\\.[^.]*$", "") : name;
    }

    public List<Parameter> parameters() {
        List<Parameter> parameters = new ArrayList<>();
        for (Element parameter : info().findAll("parameters/parameter")) {
            if (!parameter.text("name").isEmpty()) {
                parameters.add(new Parameter(
                        parameter.text("name"), parameter.text("default_value"), parameter.text("description")));
            }
        }
        return parameters;
    }
}
