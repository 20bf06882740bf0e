package dev.samovar.plugins.sets;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Writes settings tersely. */
public final class Xml {
    private Xml() {}

    /** Elements from names and texts in turn. */
    public static String tags(Object... namesAndTexts) {
        StringBuilder xml = new StringBuilder();
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            xml.append("<%s>%s</%1$s>".formatted(namesAndTexts[i], namesAndTexts[i + 1]));
        }
        return xml.toString();
    }

    public static String field(Object... namesAndTexts) {
        return tags("field", tags(namesAndTexts));
    }

    public static String named(String... names) {
        return Arrays.stream(names).map(name -> field("name", name)).collect(Collectors.joining());
    }

    /** Aggregates written as "SUM(qty)" or "PERCENTILE(qty,90)". */
    public static String aggregates(String... calls) {
        StringBuilder xml = new StringBuilder();
        for (String call : calls) {
            String[] parts = call.split("[(,)]", -1);
            xml.append(field("aggregate", call, "type", parts[0], "subject", parts[1], "valuefield", parts[2]));
        }
        return tags("fields", xml);
    }
}
