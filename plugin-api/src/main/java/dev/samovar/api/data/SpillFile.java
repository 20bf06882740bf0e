package dev.samovar.api.data;

import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Batches parked on disk, to be read back in any order and any number of times. Thread-safe. The file is made on the
 * first write, only its owner can read it, and the operating system removes it even if the process is killed.
 */
public final class SpillFile implements AutoCloseable {
    private final Path folder;
    private final ColumnCodec codec = new ColumnCodec();
    private @Nullable FileChannel channel;
    private long length;

    /** Stands for one parked batch. */
    public final class Ticket {
        private final Schema schema;
        private final int rows;
        private final long position;
        private final int bytes;

        private Ticket(Schema schema, int rows, long position, int bytes) {
            this.schema = schema;
            this.rows = rows;
            this.position = position;
            this.bytes = bytes;
        }

        public int rows() {
            return rows;
        }

        public Batch read() {
            return SpillFile.this.read(this);
        }
    }

    public SpillFile(Path folder) {
        this.folder = folder;
    }

    public synchronized Ticket write(Batch batch) {
        ByteBuffer bytes = codec.encode(batch);
        Ticket ticket = new Ticket(batch.schema(), batch.size(), length, bytes.remaining());
        try {
            while (bytes.hasRemaining()) {
                length += channel().write(bytes, length);
            }
        } catch (IOException e) {
            throw SamovarException.io("write temporary rows to " + folder, e);
        }
        return ticket;
    }

    private synchronized Batch read(Ticket ticket) {
        ByteBuffer bytes = ColumnCodec.allocate(ticket.bytes);
        try {
            while (bytes.hasRemaining()) {
                if (channel().read(bytes, ticket.position + bytes.position()) < 0) {
                    throw new IOException("the file ends early");
                }
            }
        } catch (IOException e) {
            throw SamovarException.io("read temporary rows from " + folder, e);
        }
        return codec.decode(bytes.flip(), ticket.schema, ticket.rows);
    }

    private FileChannel channel() throws IOException {
        if (channel == null) {
            channel = FileChannel.open(
                    Files.createTempFile(folder, "samovar-", ".spill"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return channel;
    }

    @Override
    public synchronized void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw SamovarException.io("remove temporary rows from " + folder, e);
        }
    }
}
