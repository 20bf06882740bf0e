package dev.samovar.library.database;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The text of a WHERE clause, cut where its values go.
 *
 * @param pieces one more than there are slots
 * @param onlyEqualities whether every value is compared with "="
 */
public record Clause(List<String> pieces, List<Slot> slots, boolean onlyEqualities) {
    /** The conditions whose positions are in {@code nullTests} become IS NULL, which an index can serve. */
    static Clause of(List<Condition> conditions, BitSet nullTests) {
        List<String> pieces = new ArrayList<>();
        List<Slot> slots = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        boolean onlyEqualities = true;
        for (int i = 0; i < conditions.size(); i++) {
            Condition condition = conditions.get(i);
            Comparison comparison = nullTests.get(i) ? Comparison.IS_NULL : condition.comparison();
            onlyEqualities &= comparison.isEquality() || comparison.operands() == 0;
            piece.append(i == 0 ? "" : " AND ");
            Iterator<Integer> fields = condition.fields().iterator();
            for (int at = 0; at < comparison.template.length(); at++) {
                char c = comparison.template.charAt(at);
                if (c == '?') {
                    pieces.add(piece.toString());
                    piece.setLength(0);
                    slots.add(new Slot(condition.column(), fields.next()));
                } else {
                    piece.append(c == '$' ? condition.column().sql() : String.valueOf(c));
                }
            }
        }
        pieces.add(piece.toString());
        return new Clause(pieces, slots, onlyEqualities);
    }

    /** With a placeholder for each value. */
    public String sql() {
        return String.join("?", pieces);
    }

    /** With an expression, chosen by the slot's position, for each value. */
    public String sql(IntFunction<String> value) {
        StringBuilder sql = new StringBuilder(pieces.get(0));
        for (int i = 0; i < slots.size(); i++) {
            sql.append(value.apply(i)).append(pieces.get(i + 1));
        }
        return sql.toString();
    }
}
