package dev.samovar.kernel.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads what an {@link Encoder} has written. */
final class Decoder {
    private final ByteBuffer in;

    Decoder(byte[] bytes) {
        in = ByteBuffer.wrap(bytes);
    }

    long number() {
        return in.getLong();
    }

    int integer() {
        return Math.toIntExact(number());
    }

    boolean flag() {
        return in.get() != 0;
    }

    byte[] bytes() {
        byte[] value = new byte[integer()];
        in.get(value);
        return value;
    }

    String text() {
        return new String(bytes(), UTF_8);
    }

    <T> List<T> list(Supplier<T> read) {
        List<T> items = new ArrayList<>();
        for (long left = number(); left > 0; left--) {
            items.add(read.get());
        }
        return items;
    }

    <T> Optional<T> optional(Supplier<T> read) {
        return flag() ? Optional.of(read.get()) : Optional.empty();
    }
}
