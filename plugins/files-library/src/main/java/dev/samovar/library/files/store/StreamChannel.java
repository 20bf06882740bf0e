package dev.samovar.library.files.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A stream in the guise that {@link Files#readAllBytes} and {@link Files#createFile} ask for. It cannot seek. */
final class StreamChannel implements SeekableByteChannel {
    private final @Nullable InputStream in;
    private final @Nullable OutputStream out;
    private final long size;
    private long position;
    private boolean open = true;

    StreamChannel(@Nullable InputStream in, @Nullable OutputStream out, long size) {
        this.in = in;
        this.out = out;
        this.size = size;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (in == null) {
            throw new java.nio.channels.NonReadableChannelException();
        }
        int count = Channels.newChannel(in).read(into);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        if (out == null) {
            throw new java.nio.channels.NonWritableChannelException();
        }
        int count = Channels.newChannel(out).write(from);
        position += count;
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long wanted) throws IOException {
        throw new IOException("this kind of location can only be read from start to end");
    }

    @Override
    public long size() {
        return Math.max(size, position);
    }

    @Override
    public SeekableByteChannel truncate(long wanted) throws IOException {
        return position(wanted);
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() throws IOException {
        open = false;
        Objects.<Closeable>requireNonNullElse(in, out).close();
    }
}
