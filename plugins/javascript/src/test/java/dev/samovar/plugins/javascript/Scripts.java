package dev.samovar.plugins.javascript;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.stream.IntStream;

/** Sets up the JavaScript step for tests. */
final class Scripts {
    private Scripts() {}

    /** Each field is "variable:Type", or "variable:Type:replace". */
    static StepRunner step(String script, String... fields) {
        return step(false, tab(0, "Main", script), fields);
    }

    static StepRunner step(boolean compatible, String tabs, String... fields) {
        StringBuilder xml = new StringBuilder(
                "<compatible>" + (compatible ? "Y" : "N") + "</compatible><jsScripts>" + tabs + "</jsScripts><fields>");
        for (String field : fields) {
            String[] parts = field.split(":", -1);
            xml.append("<field><name>%s</name><type>%s</type><replace>%s</replace></field>"
                    .formatted(parts[0], parts[1], parts.length > 2 ? "Y" : "N"));
        }
        return StepRunner.of(JavaScriptStep.class).settings(xml + "</fields>");
    }

    static String tab(int when, String name, String script) {
        return "<jsScript><jsScript_type>%d</jsScript_type><jsScript_name>%s</jsScript_name><jsScript_script><![CDATA[%s]]></jsScript_script></jsScript>"
                .formatted(when, name, script.replace("]]>", "]]]]><![CDATA[>"));
    }

    static Rows numbers(int count) {
        Rows rows = Rows.of("n:Integer");
        IntStream.rangeClosed(1, count).forEach(rows::add);
        return rows;
    }
}
