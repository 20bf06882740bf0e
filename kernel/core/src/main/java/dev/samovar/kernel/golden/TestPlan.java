package dev.samovar.kernel.golden;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.setting.Settings;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What one test runs and compares: the content of its test.xml. Files are named from the test's folder.
 *
 * @param off the steps that pass their rows on and do nothing else
 * @param allowed the steps that run although they may write or execute something
 * @param ignored the fields that are left out
 */
public record TestPlan(
        @Setting("transformation") String transformation,
        @Setting("parameter") List<Parameter> parameters,
        @Setting("input") List<Input> inputs,
        @Setting("off") List<String> off,
        @Setting("run") List<String> allowed,
        @Setting("ignore") List<String> ignored,
        @Setting("expect") List<Expectation> expectations) {
    static final String FILE_NAME = "test.xml";

    public record Parameter(
            @Setting("name") String name, @Setting("value") String value) {}

    public record Input(
            @Setting("step") String step, @Setting("file") String file) {}

    public record Expectation(
            @Setting("step") String step,
            @Setting("file") String file,
            @Setting(value = "ordered", byDefault = "Y") boolean ordered) {}

    static TestPlan read(Path folder) {
        Path file = folder.resolve(FILE_NAME);
        Element root = XmlReader.read(file);
        try {
            TestPlan plan = Settings.bind(TestPlan.class, root, new Variables());
            if (plan.transformation.isEmpty() || plan.expectations.isEmpty()) {
                throw new SamovarException(
                        ErrorCode.MALFORMED_FILE, "A test needs a <transformation> and at least one <expect>");
            }
            return plan;
        } catch (SamovarException e) {
            throw e.at(file.toString());
        }
    }

    String toXml() {
        List<Element> parts = new ArrayList<>(List.of(Element.of("transformation", transformation)));
        parameters.forEach(parameter -> parts.add(Element.of(
                "parameter", List.of(Element.of("name", parameter.name()), Element.of("value", parameter.value())))));
        inputs.forEach(input -> parts.add(
                Element.of("input", List.of(Element.of("step", input.step()), Element.of("file", input.file())))));
        off.forEach(step -> parts.add(Element.of("off", step)));
        allowed.forEach(step -> parts.add(Element.of("run", step)));
        ignored.forEach(field -> parts.add(Element.of("ignore", field)));
        expectations.forEach(expected -> parts.add(Element.of(
                "expect",
                List.of(
                        Element.of("step", expected.step()),
                        Element.of("file", expected.file()),
                        Element.of("ordered", expected.ordered() ? "Y" : "N")))));
        return parts.stream().map(part -> "  " + part + "\n").collect(Collectors.joining("", "<test>\n", "</test>\n"));
    }
}
