package dev.samovar.library.condition;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A condition as Kettle's editor builds it. Immutable; {@link #bind} makes the object that tests rows. */
public final class Condition {
    private enum Link {
        NONE,
        OR,
        AND,
        OR_NOT,
        AND_NOT,
        XOR
    }

    private final Link link;
    private final boolean negated;
    private final List<Condition> parts;
    private final @Nullable Comparison comparison;

    private Condition(Link link, boolean negated, List<Condition> parts, @Nullable Comparison comparison) {
        this.link = link;
        this.negated = negated;
        this.parts = parts;
        this.comparison = comparison;
    }

    /** Reads a {@code <condition>}, or an element whose text is the XML of one, as metadata injection leaves it. */
    public static Condition parse(Element condition) {
        String injected = condition.text().strip();
        Element element = injected.startsWith("<") ? XmlReader.parse(injected) : condition;
        List<Condition> parts = new ArrayList<>();
        for (Element part : element.findAll("conditions/condition")) {
            parts.add(parse(part));
        }
        return new Condition(
                link(element.text("operator")),
                element.flag("negated", false),
                parts,
                parts.isEmpty() ? Comparison.parse(element) : null);
    }

    /** Reads the {@code <key>} elements of Kettle's oldest files, any one of which may hold. */
    public static Condition parseKeys(List<Element> keys) {
        List<Condition> parts = new ArrayList<>();
        for (Element key : keys) {
            parts.add(new Condition(Link.OR, false, List.of(), Comparison.parseKey(key)));
        }
        return new Condition(Link.NONE, false, parts, null);
    }

    private static Link link(String operator) {
        return switch (operator.strip().toUpperCase(Locale.ROOT)) {
            case "OR" -> Link.OR;
            case "AND" -> Link.AND;
            case "OR NOT" -> Link.OR_NOT;
            case "AND NOT" -> Link.AND_NOT;
            case "XOR" -> Link.XOR;
            default -> Link.NONE;
        };
    }

    /** Whether the user has left the condition blank. A blank condition holds for no row. */
    public boolean isEmpty() {
        return comparison == null ? parts.isEmpty() : comparison.isEmpty();
    }

    /** Looks up the fields. A missing one is an error. */
    public RowTest bind(Schema schema, Conversions conversions) {
        RowTest test = comparison == null ? bindParts(schema, conversions) : comparison.bind(schema, conversions);
        return negated ? not(test) : test;
    }

    // There is no precedence: Kettle goes from left to right.
    private RowTest bindParts(Schema schema, Conversions conversions) {
        List<Link> links = new ArrayList<>();
        List<RowTest> tests = new ArrayList<>();
        for (Condition part : parts) {
            RowTest test = part.bind(schema, conversions);
            Link joined = tests.isEmpty() ? Link.OR : part.link;
            if (joined != Link.NONE) {
                links.add(joined);
                tests.add(joined == Link.OR_NOT || joined == Link.AND_NOT ? not(test) : test);
            }
        }
        return (batch, wanted, result) -> {
            for (int row = 0; row < batch.size(); row++) {
                result[row] &= !wanted[row];
            }
            for (int i = 0; i < tests.size(); i++) {
                join(links.get(i), tests.get(i), batch, wanted, result);
            }
        };
    }

    private static void join(Link link, RowTest test, Batch batch, boolean[] wanted, boolean[] result) {
        boolean[] other = new boolean[batch.size()];
        if (link == Link.XOR) {
            test.evaluate(batch, wanted, other);
            for (int row = 0; row < other.length; row++) {
                result[row] ^= other[row];
            }
            return;
        }
        // Only the rows that are still undecided are tested, so that an earlier part can guard a conversion.
        boolean undecided = link == Link.AND || link == Link.AND_NOT;
        for (int row = 0; row < other.length; row++) {
            other[row] = wanted[row] && result[row] == undecided;
        }
        test.evaluate(batch, other, result);
    }

    private static RowTest not(RowTest test) {
        return (batch, wanted, result) -> {
            test.evaluate(batch, wanted, result);
            for (int row = 0; row < batch.size(); row++) {
                result[row] ^= wanted[row];
            }
        };
    }
}
