package dev.samovar.kernel.reference;

import dev.samovar.api.setting.Setting;
import dev.samovar.kernel.text.TextFiles;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The step reference, as Markdown. */
public final class Reference {
    private final StringBuilder page = new StringBuilder();

    private Reference() {}

    public static String of(List<Description> all) {
        Reference reference = new Reference();
        reference
                .page
                .append(TextFiles.packedWith(Reference.class, "introduction.md"))
                .append('\n');
        reference.section(
                "Steps",
                all.stream().filter(description -> !description.isEntry()).toList());
        reference.section(
                "Job entries", all.stream().filter(Description::isEntry).toList());
        return reference.page.toString().stripTrailing();
    }

    /** What is to be said of a setting beside its values and its default. */
    public static String remarks(Description.Tag tag) {
        Setting setting = tag.setting();
        return Stream.of(
                        setting.help(),
                        switch (setting.expand()) {
                            case NEVER -> "";
                            case VARIABLES -> "Takes variables.";
                            case DEFINED_VARIABLES -> "Takes variables, which must be defined.";
                            case PASSWORD -> "A password; takes variables.";
                        },
                        tag.olderSpellings().isEmpty()
                                ? ""
                                : "Also saved as " + String.join(", ", tag.olderSpellings()) + ".")
                .filter(remark -> !remark.isEmpty())
                .collect(Collectors.joining(" "));
    }

    private void section(String heading, List<Description> descriptions) {
        if (!descriptions.isEmpty()) {
            page.append("\n## ").append(heading).append('\n');
            descriptions.forEach(this::describe);
        }
    }

    private void describe(Description description) {
        page.append("\n### ")
                .append(escape(String.join(", ", description.ids())))
                .append("\n\n")
                .append(escape(description.summary()))
                .append('\n');
        if (!description.settings().isEmpty()) {
            page.append(
                    "\n| Setting | Values | Default | Injection key | Remarks |\n| --- | --- | --- | --- | --- |\n");
        }
        for (Description.Tag tag : description.settings()) {
            page.append(Stream.of(
                            code(tag.path()),
                            escape(tag.values()),
                            code(tag.setting().byDefault()),
                            code(tag.setting().inject()),
                            escape(remarks(tag)))
                    .collect(Collectors.joining(" | ", "| ", " |\n")));
        }
        if (!description.noEffect().isEmpty()) {
            page.append("\nWithout effect:\n\n");
            description
                    .noEffect()
                    .forEach((because, tags) -> page.append("- ")
                            .append(tags.stream().map(Reference::code).collect(Collectors.joining(", ")))
                            .append(": ")
                            .append(escape(because))
                            .append(".\n"));
        }
    }

    private static String code(String text) {
        return text.isEmpty()
                ? ""
                : "`" + text.replace("|", "\\|").replace("\n", "\\n").replace("\t", "\\t") + "`";
    }

    private static String escape(String text) {
        return text.replaceAll("[\\\\|<*`\\[$]", "\\\\$0").replaceAll("\\R", " ");
    }
}
