package dev.samovar.plugins.fields;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

@Step(
        id = "RandomValue",
        summary = "Adds random numbers, texts, UUIDs or keys; without an input, it gives one row of them.")
public record RandomValue(@Setting("fields/field") List<RandomField> fields) implements TaskStep {

    public record RandomField(
            @Setting("name") String name, @Setting("type") Kind kind) {}

    public enum Kind {
        @Codes("random number")
        NUMBER(ValueType.NUMBER, 10, 5),
        @Codes("random integer")
        INTEGER(ValueType.INTEGER, 10, 0),
        @Codes("random string")
        STRING(ValueType.STRING, 13, 0),
        @Codes("random uuid")
        TIME_UUID(ValueType.STRING, 36, 0),
        @Codes("random uuid4")
        RANDOM_UUID(ValueType.STRING, 36, 0),
        @Codes("random machmacmd5")
        HMAC_MD5(ValueType.STRING, 100, 0),
        @Codes("random machmacsha1")
        HMAC_SHA1(ValueType.STRING, 100, 0),
        @Codes({"-", ""})
        NOTHING(ValueType.NONE, -1, -1);

        private final ValueType type;
        private final int length;
        private final int precision;

        Kind(ValueType type, int length, int precision) {
            this.type = type;
            this.length = length;
            this.precision = precision;
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return (environment.inputSteps().isEmpty() ? Optional.of(Schema.EMPTY) : inputs.main()).map(this::extend);
    }

    private Schema extend(Schema input) {
        return input.append(fields.stream()
                .map(field -> Field.of(field.name, field.kind.type).withSize(field.kind.length, field.kind.precision))
                .toList());
    }

    @Override
    public Task open(StepContext context) {
        return running -> {
            Source source = new Source();
            for (Batch batch : running.inputSteps().isEmpty() ? List.of(Batch.ofRow(Schema.EMPTY)) : running.input()) {
                Column[] added = new Column[fields.size()];
                Arrays.setAll(added, i -> source.column(fields.get(i).kind, batch.size()));
                running.outputs().emit(batch.append(extend(batch.schema()), added));
            }
        };
    }

    private static final class Source {
        /** From 15 October 1582, where the clock of a version 1 UUID starts, to 1970, in its ticks of 100 ns. */
        private static final long UUID_EPOCH = 0x01B2_1DD2_1381_4000L;

        private final RandomGenerator fast = ThreadLocalRandom.current();
        private final SecureRandom secure = new SecureRandom();
        /** A random node, marked as such by its multicast bit, so that no network address leaks. */
        private final long clockAndNode = (secure.nextLong() >>> 2) | Long.MIN_VALUE | 1L << 40;

        private long lastTick;

        Column column(Kind kind, int size) {
            ColumnBuilder column = new ColumnBuilder(kind.type, size);
            for (int row = 0; row < size; row++) {
                switch (kind) {
                    case NUMBER -> column.appendDouble(fast.nextDouble());
                    case INTEGER -> column.appendLong(fast.nextInt());
                    case STRING -> column.appendString(Long.toString(fast.nextLong() >>> 1, 32));
                    case TIME_UUID -> column.appendString(timeUuid());
                    case RANDOM_UUID -> column.appendString(UUID.randomUUID().toString());
                    // The code of an empty message under a key that is thrown away is just so many random bytes.
                    case HMAC_MD5 -> column.appendString(randomHex(16));
                    case HMAC_SHA1 -> column.appendString(randomHex(20));
                    case NOTHING -> column.appendNull();
                }
            }
            return column.build();
        }

        private String timeUuid() {
            lastTick = Math.max(lastTick + 1, UUID_EPOCH + System.currentTimeMillis() * 10_000);
            long time = lastTick << 32 | ((lastTick >>> 16) & 0xFFFF_0000L) | 0x1000 | lastTick >>> 48;
            return new UUID(time, clockAndNode).toString();
        }

        private String randomHex(int length) {
            byte[] bytes = new byte[length];
            secure.nextBytes(bytes);
            return HexFormat.of().formatHex(bytes);
        }
    }
}
