package dev.samovar.kernel.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes what a {@link Decoder} reads, in the same order. */
final class Encoder {
    private static final int MOST_BYTES = 256 << 20;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    Encoder number(long value) {
        out.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
        if (out.size() > MOST_BYTES) {
            throw new SamovarException(ErrorCode.LIMIT, "Its result rows take more than " + (MOST_BYTES >> 20) + " MB");
        }
        return this;
    }

    Encoder flag(boolean value) {
        out.write(value ? 1 : 0);
        return this;
    }

    Encoder bytes(byte[] value) {
        number(value.length).out.writeBytes(value);
        return this;
    }

    Encoder text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    <T> Encoder list(Collection<T> items, Consumer<T> write) {
        number(items.size());
        items.forEach(write);
        return this;
    }

    <T> Encoder optional(Optional<T> item, Consumer<T> write) {
        flag(item.isPresent());
        item.ifPresent(write);
        return this;
    }

    byte[] toBytes() {
        return out.toByteArray();
    }
}
