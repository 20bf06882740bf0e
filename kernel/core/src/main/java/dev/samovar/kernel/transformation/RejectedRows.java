package dev.samovar.kernel.transformation;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Counters;
import dev.samovar.kernel.model.ErrorHandling;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers one step copy's rejected rows for its error hop, and fails the step past the limits that the user has set. */
final class RejectedRows {
    private final ErrorHandling handling;
    private final Optional<Route> route;
    private final Dealer dealer;
    private final Counters counters;
    private @Nullable Schema inputSchema;
    private @Nullable BatchBuilder gathered;

    /** Without a route, as when the hop is disabled, the rows go nowhere. */
    RejectedRows(ErrorHandling handling, Optional<Route> route, Counters counters) {
        this.handling = handling;
        this.route = route;
        this.dealer = new Dealer(route.map(Route::links).orElse(List.of()));
        this.counters = counters;
    }

    @SuppressWarnings("ReferenceEquality") // Nearly all batches share one schema object, and comparing fields is slow.
    void add(Batch input, int row, Rejection rejection, long rowsRead) {
        if (gathered == null || inputSchema != input.schema()) {
            flush();
            inputSchema = input.schema();
            gathered = new BatchBuilder(handling.addFieldsTo(inputSchema));
        }
        int column = 0;
        for (; column < input.schema().size(); column++) {
            gathered.column(column).appendFrom(input.column(column), row);
        }
        for (Object value : handling.values(rejection)) {
            gathered.column(column++).append(value);
        }
        gathered.endRow();
        if (gathered.isFull()) {
            flush();
        }
        checkLimits(counters.add(Counter.REJECTED, 1), rowsRead, rejection);
    }

    private void checkLimits(long rejected, long rowsRead, Rejection last) {
        String limit = "";
        if (handling.maxErrors() > 0 && rejected > handling.maxErrors()) {
            limit = Long.toString(handling.maxErrors());
        } else if (handling.maxPercent() > 0
                && rowsRead >= handling.minRowsForPercent()
                && 100 * rejected > handling.maxPercent() * rowsRead) {
            limit = handling.maxPercent() + "%";
        }
        if (!limit.isEmpty()) {
            throw new SamovarException(
                    ErrorCode.INVALID_DATA,
                    rejected + " of " + rowsRead + " rows were rejected, which is more than the limit of " + limit
                            + ". The last: " + last.message());
        }
    }

    void flush() {
        if (gathered != null && gathered.size() > 0) {
            Batch batch = gathered.build();
            route.ifPresent(hop -> hop.send(batch, dealer));
        }
    }

    void end(Optional<Schema> input) {
        route.ifPresent(hop -> hop.links().forEach(link -> link.end(input.map(handling::addFieldsTo))));
    }
}
