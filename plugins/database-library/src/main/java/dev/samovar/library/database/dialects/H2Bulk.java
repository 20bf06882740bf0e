package dev.samovar.library.database.dialects;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ValueType;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Parameters;
import dev.samovar.library.database.Slot;
import dev.samovar.library.database.TableColumn;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;

/** Spares H2 its slow way, through text, from a double to a decimal. */
final class H2Bulk extends EmbeddedBulk {
    private static final double[] POWERS_OF_TEN = {1, 10, 100, 1e3, 1e4, 1e5, 1e6};

    H2Bulk(Database database) {
        super(database);
    }

    @Override
    protected void bind(PreparedStatement statement, int position, Slot slot, Batch rows, int row) throws SQLException {
        Column column = rows.column(slot.field());
        TableColumn target = slot.column();
        boolean decimal = target.sqlType() == Types.DECIMAL || target.sqlType() == Types.NUMERIC;
        if (decimal
                && column.type() == ValueType.NUMBER
                && target.scale() >= 0
                && target.scale() < POWERS_OF_TEN.length
                && !column.isNull(row)) {
            double value = Parameters.number(rows.schema().field(slot.field()), column.getDouble(row));
            long scaled = Math.round(value * POWERS_OF_TEN[target.scale()]);
            if (Math.abs(value) < 1e9 && scaled / POWERS_OF_TEN[target.scale()] == value) {
                statement.setBigDecimal(position, BigDecimal.valueOf(scaled, target.scale()));
                return;
            }
        }
        super.bind(statement, position, slot, rows, row);
    }
}
