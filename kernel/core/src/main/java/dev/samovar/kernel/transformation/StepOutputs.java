package dev.samovar.kernel.transformation;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.Output;
import dev.samovar.api.step.Outputs;
import dev.samovar.kernel.model.ErrorHandling;
import dev.samovar.kernel.model.StepNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends one step copy's rows down its hops, and gathers those that it emits one at a time. */
final class StepOutputs implements Outputs {
    private final StepCopy step;
    private final List<Route> routes;
    private final Optional<Route> errorRoute;
    private final Optional<RejectedRows> rejected;
    private final List<Consumer<Batch>> observers;
    // Held while rows are sent, so that they leave in order whichever thread sends them.
    private final ReentrantLock sending = new ReentrantLock();
    private final Port main;
    private final Map<String, Port> targets = new ConcurrentHashMap<>();
    private final List<Port> ports = new CopyOnWriteArrayList<>();
    private volatile boolean holdsRows;
    private Optional<Schema> declared = Optional.empty();
    private boolean passedRows;
    private @Nullable Port lastToGather;

    StepOutputs(
            StepCopy step,
            List<Route> routes,
            Optional<Route> errorRoute,
            Optional<ErrorHandling> errorHandling,
            List<Consumer<Batch>> observers) {
        this.step = step;
        this.routes = routes;
        this.errorRoute = errorRoute;
        this.rejected = errorHandling.map(handling -> new RejectedRows(handling, errorRoute, step.counters()));
        this.observers = observers;
        this.main = new Port(toAllHops(routes, step.node().distributes()));
        ports.add(main);
    }

    private static Consumer<Batch> toAllHops(List<Route> routes, boolean distribute) {
        List<Link> plain = new ArrayList<>();
        List<Route> partitioned = new ArrayList<>();
        for (Route route : routes) {
            if (route.repartitioning().isPresent()) {
                partitioned.add(route);
            } else {
                plain.addAll(route.links());
            }
        }
        Dealer dealer = new Dealer(plain);
        return batch -> {
            if (distribute) {
                dealer.deal(batch);
            } else {
                plain.forEach(link -> link.put(batch));
            }
            partitioned.forEach(route -> route.send(batch, dealer));
        };
    }

    @Override
    public void emit(Batch batch) {
        main.emit(batch);
    }

    @Override
    public void emitRow(Schema schema, @Nullable Object... values) {
        main.emitRow(schema, values);
    }

    @Override
    public void route(Batch batch, Map<String, boolean[]> rowsByStep) {
        rowsByStep.forEach((name, rows) -> port(name).emit(batch.filter(row -> rows[row]), List.of()));
        if (!observers.isEmpty()) {
            Batch passed = batch.withSchema(main.stamp(batch.schema()))
                    .filter(row -> rowsByStep.values().stream().anyMatch(rows -> rows[row]));
            if (passed.size() > 0) {
                observers.forEach(observer -> observer.accept(passed));
            }
        }
    }

    @Override
    public Output target(String name) {
        return port(name);
    }

    private Port port(String name) {
        Port known = targets.get(name);
        if (known != null) {
            return known;
        }
        Optional<StepNode> node = step.graph().find(name);
        Route route = routes.stream()
                .filter(candidate -> node.equals(Optional.of(candidate.target())))
                .findFirst()
                .orElseThrow(() -> new SamovarException(
                        ErrorCode.INVALID_SETTING, "No enabled hop leads to the step '" + name + "'"));
        Port port = targets.computeIfAbsent(route.target().name(), unused -> {
            Dealer dealer = new Dealer(route.links());
            Port created = new Port(batch -> route.send(batch, dealer));
            ports.add(created);
            return created;
        });
        targets.put(name, port);
        return port;
    }

    @Override
    public boolean handlesErrors() {
        return rejected.isPresent();
    }

    @Override
    public void reject(Batch input, int row, Rejection rejection) {
        java.util.OptionalLong number = step.rowNumber(input, row);
        if (rejected.isEmpty()) {
            SamovarException failure = new SamovarException(ErrorCode.INVALID_DATA, rejection.message());
            throw number.isPresent() ? failure.at("Row " + number.getAsLong()) : failure;
        }
        step.throwIfStopped();
        sending.lock();
        try {
            holdsRows = true;
            rejected.get().add(input, row, rejection, number.orElseGet(step::rowsSeen));
        } finally {
            sending.unlock();
        }
    }

    /** Whether rows are waiting for their batch to fill, and nobody is sending just now. */
    boolean wantsFlush() {
        return holdsRows && !sending.isLocked();
    }

    void flush() {
        sending.lock();
        try {
            holdsRows = false;
            ports.forEach(Port::flush);
            rejected.ifPresent(RejectedRows::flush);
        } finally {
            sending.unlock();
        }
    }

    /** The layout of the last rows emitted or declared. Asked when the step's work is over, as are the methods below. */
    Optional<Schema> declared() {
        return declared;
    }

    void end(Optional<Schema> output, Optional<Schema> input) {
        Optional<Schema> schema = output.map(main::stamp);
        if (!passedRows && schema.isPresent() && !observers.isEmpty()) {
            Batch empty = new BatchBuilder(schema.get(), 0).build();
            observers.forEach(observer -> observer.accept(empty));
        }
        for (Route route : routes) {
            Port port = targets.get(route.target().name());
            Optional<Schema> own = port == null || port.stamped == null ? schema : Optional.of(port.stamped);
            route.links().forEach(link -> link.end(own));
        }
        rejected.ifPresent(rows -> rows.end(input));
    }

    // An abandoned step that is fused to this one holds the lock for ever.
    private boolean tryLockBriefly() {
        try {
            return rejected.isPresent() && sending.tryLock(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            return sending.tryLock();
        }
    }

    void abort() {
        routes.forEach(route -> route.links().forEach(Link::abort));
        boolean locked = tryLockBriefly();
        try {
            if (locked) {
                rejected.ifPresent(RejectedRows::flush);
            }
        } finally {
            if (locked) {
                sending.unlock();
            }
            errorRoute.ifPresent(route -> route.links().forEach(Link::abort));
        }
    }

    @SuppressWarnings("ReferenceEquality") // Nearly all batches share one schema object, and comparing fields is slow.
    private final class Port implements Output {
        private final Consumer<Batch> destination;
        private @Nullable BatchBuilder gathered;
        private @Nullable Schema given;
        private @Nullable Schema stamped;

        Port(Consumer<Batch> destination) {
            this.destination = destination;
        }

        @Override
        public void emit(Batch batch) {
            emit(batch, observers);
        }

        void emit(Batch batch, List<Consumer<Batch>> told) {
            step.throwIfStopped();
            sending.lock();
            try {
                if (holdsRows) {
                    ports.forEach(Port::flush);
                }
                send(batch, told);
            } finally {
                sending.unlock();
            }
        }

        @Override
        public void emitRow(Schema schema, @Nullable Object... values) {
            step.throwIfStopped();
            sending.lock();
            try {
                if (!observers.isEmpty() && lastToGather != this) {
                    // A preview shows the rows in their order, whichever hops they take.
                    ports.forEach(Port::flush);
                    lastToGather = this;
                }
                if (gathered == null || gathered.schema() != schema) {
                    flush();
                    gathered = new BatchBuilder(schema);
                }
                gathered.add(values);
                if (gathered.isFull()) {
                    flush();
                } else if (!holdsRows) {
                    holdsRows = true;
                }
            } finally {
                sending.unlock();
            }
        }

        void flush() {
            if (gathered != null && gathered.size() > 0) {
                send(gathered.build(), observers);
            }
        }

        private void send(Batch batch, List<Consumer<Batch>> told) {
            Schema schema = stamp(batch.schema());
            declared = Optional.of(schema);
            if (batch.size() > 0) {
                Batch sent = schema == batch.schema() ? batch : batch.withSchema(schema);
                passedRows = true;
                step.counters().add(Counter.WRITTEN, sent.size());
                told.forEach(observer -> observer.accept(sent));
                destination.accept(sent);
            }
        }

        /** Fills in the origin of new fields, and takes off sort keys that the step does not vouch for. */
        Schema stamp(Schema schema) {
            if (schema != given || stamped == null) {
                List<Field> fields = new ArrayList<>(schema.fields());
                fields.replaceAll(field -> field.origin().isEmpty() ? field.withOrigin(step.name()) : field);
                given = schema;
                stamped = Schema.of(fields).sortedOn(step.keepsOrder() ? schema.sortKeys() : List.of());
            }
            return stamped;
        }
    }
}
