package dev.samovar.plugins.transfers;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.store.Locations;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of an SFTP server, over one session. A channel serves one thread, so more are opened as they are needed. */
final class SftpStore implements RemoteStore {
    private final Supplier<Session> sessions;
    private final String prefix;
    private final Duration timeout;
    private final Deque<ChannelSftp> idle = new ArrayDeque<>();
    private volatile @Nullable Session session;

    @FunctionalInterface
    private interface Command<T> {
        T run(ChannelSftp channel) throws SftpException;
    }

    @FunctionalInterface
    private interface Change {
        void run(ChannelSftp channel) throws SftpException;
    }

    SftpStore(Supplier<Session> sessions, String prefix, Variables variables) {
        this.sessions = sessions;
        this.prefix = prefix;
        timeout = Locations.timeout(0, variables);
    }

    @Override
    public String prefix() {
        return prefix;
    }

    @Override
    public String home() {
        try {
            return run(ChannelSftp::getHome);
        } catch (IOException e) {
            throw Locations.failure("connect to " + prefix, e);
        }
    }

    private synchronized ChannelSftp borrow() {
        idle.removeIf(channel -> !channel.isConnected());
        if (!idle.isEmpty()) {
            return idle.pop();
        }
        Session open = session;
        if (open == null || !open.isConnected()) {
            open = sessions.get();
            session = open;
        }
        try {
            ChannelSftp channel = (ChannelSftp) open.openChannel("sftp");
            channel.connect((int) timeout.toMillis());
            return channel;
        } catch (JSchException e) {
            throw Locations.failure("start SFTP on " + prefix, e);
        }
    }

    private synchronized void giveBack(ChannelSftp channel) {
        idle.push(channel);
    }

    private <T> T start(ChannelSftp channel, Command<T> command) throws IOException {
        try {
            return command.run(channel);
        } catch (SftpException e) {
            giveBack(channel);
            throw e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE
                    ? new NoSuchFileException(prefix)
                    : new IOException("the server says: " + e.getMessage(), e);
        }
    }

    private <T> T run(Command<T> command) throws IOException {
        ChannelSftp channel = borrow();
        T result = start(channel, command);
        giveBack(channel);
        return result;
    }

    private void change(Change change) throws IOException {
        run(channel -> {
            change.run(channel);
            return channel;
        });
    }

    /** The library would take * and ? for wildcards. */
    private static String literal(String path) {
        return path.replaceAll("[\\\\*?]", "\\\\$0");
    }

    private static Entry entry(String name, SftpATTRS facts) {
        return new Entry(name, facts.isDir(), facts.getSize(), 1000 * Integer.toUnsignedLong(facts.getMTime()));
    }

    @Override
    public @Nullable Entry stat(String path) {
        try {
            return entry(path.substring(path.lastIndexOf('/') + 1), run(channel -> channel.stat(literal(path))));
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            throw Locations.failure("look at " + prefix + path, e);
        }
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (ChannelSftp.LsEntry file : run(channel -> channel.ls(literal(folder)))) {
            Entry entry = file.getAttrs().isLink()
                    ? stat(folder + "/" + file.getFilename())
                    : entry(file.getFilename(), file.getAttrs());
            if (entry != null) {
                entries.add(entry);
            }
        }
        return entries;
    }

    @Override
    public InputStream read(String path) throws IOException {
        long size = run(channel -> channel.stat(literal(path))).getSize();
        ChannelSftp channel = borrow();
        return new java.io.FilterInputStream(start(channel, own -> own.get(literal(path)))) {
            private long count;
            private boolean closed;

            @Override
            public int read(byte[] into, int start, int length) throws IOException {
                int read = in.read(into, start, length);
                count += Math.max(0, read);
                if (read < 0 && count < size) {
                    throw new IOException("the transfer broke off after " + count + " of " + size + " bytes");
                }
                return read;
            }

            @Override
            public void close() throws IOException {
                if (!closed) {
                    closed = true;
                    in.close();
                    giveBack(channel);
                }
            }
        };
    }

    @Override
    public OutputStream write(String path, boolean append) throws IOException {
        ChannelSftp channel = borrow();
        OutputStream data =
                start(channel, own -> own.put(literal(path), append ? ChannelSftp.APPEND : ChannelSftp.OVERWRITE));
        return new BufferedOutputStream(data, 1 << 15) {
            private boolean closed;

            @Override
            public void close() throws IOException {
                if (!closed) {
                    closed = true;
                    super.close();
                    giveBack(channel);
                }
            }
        };
    }

    @Override
    public void createFolder(String path) throws IOException {
        change(channel -> channel.mkdir(path));
    }

    @Override
    public void delete(String path, boolean folder) throws IOException {
        change(folder ? channel -> channel.rmdir(literal(path)) : channel -> channel.rm(literal(path)));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        change(channel -> channel.rename(literal(from), literal(to)));
    }

    @Override
    public void abort() {
        Session open = session;
        if (open != null) {
            open.disconnect();
        }
    }

    @Override
    public void close() {
        abort();
    }
}
