package dev.samovar.plugins.transfers;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.store.Locations;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPFile;
import org.jspecify.annotations.Nullable;

/** The files of an FTP server. A connection carries one transfer at a time, so more are opened as they are needed. */
final class FtpStore implements RemoteStore {
    private static final long TRUSTED_IDLE_NANOS = 5_000_000_000L;

    private final FtpServer server;
    private final Duration timeout;
    private final Deque<Idle> idle = new java.util.concurrent.ConcurrentLinkedDeque<>();
    private final Set<FTPClient> all = ConcurrentHashMap.newKeySet();
    private volatile String home = "";

    private record Idle(FTPClient client, long since) {}

    @FunctionalInterface
    private interface Command<T> {
        T run(FTPClient client) throws IOException;
    }

    FtpStore(FtpServer server, Variables variables) {
        this.server = server;
        timeout = Locations.timeout(server.timeout(), variables);
    }

    @Override
    public String prefix() {
        return new Locations.Url(
                        server.security() == FtpServer.Security.NONE ? "ftp" : "ftps",
                        server.user(),
                        "",
                        server.host(),
                        server.port(),
                        "")
                .prefix();
    }

    @Override
    public String home() {
        if (home.isEmpty()) {
            giveBack(borrow());
        }
        return home;
    }

    private FTPClient borrow() {
        for (Idle kept = idle.poll(); kept != null; kept = idle.poll()) {
            if (System.nanoTime() - kept.since() < TRUSTED_IDLE_NANOS || isAlive(kept.client())) {
                return kept.client();
            }
            drop(kept.client());
        }
        try {
            FTPClient client = FtpLogin.open(server, timeout);
            all.add(client);
            home = Objects.requireNonNullElse(client.printWorkingDirectory(), "/");
            return client;
        } catch (IOException e) {
            throw Locations.failure("connect to " + prefix(), e);
        }
    }

    private static boolean isAlive(FTPClient client) {
        try {
            return client.sendNoOp();
        } catch (IOException e) {
            return false;
        }
    }

    private void giveBack(FTPClient client) {
        idle.push(new Idle(client, System.nanoTime()));
    }

    private void drop(FTPClient client) {
        all.remove(client);
        try {
            client.disconnect();
        } catch (IOException e) {
            // It is being given up anyway.
        }
    }

    private <T> T run(Command<T> command) throws IOException {
        FTPClient client = borrow();
        try {
            T result = command.run(client);
            giveBack(client);
            return result;
        } catch (IOException | RuntimeException e) {
            drop(client);
            throw e;
        }
    }

    private void change(Command<Boolean> command) throws IOException {
        run(client -> {
            FtpLogin.require(command.run(client), client);
            return client;
        });
    }

    @Override
    public @Nullable Entry stat(String path) {
        try {
            return run(client -> stat(path, client)).orElse(null);
        } catch (IOException e) {
            throw Locations.failure("look at " + prefix() + path, e);
        }
    }

    private static Optional<Entry> stat(String path, FTPClient client) throws IOException {
        String name = path.substring(path.lastIndexOf('/') + 1);
        if (client.changeWorkingDirectory(path)) {
            return Optional.of(new Entry(name, true, 0, 0));
        }
        String size = client.getSize(path);
        if (size != null && size.strip().matches("\\d{1,18}")) {
            Instant modified = client.mdtmInstant(path);
            return Optional.of(new Entry(
                    name, false, Long.parseLong(size.strip()), modified == null ? 0 : modified.toEpochMilli()));
        }
        // Some servers lack SIZE, and others refuse it in ASCII mode.
        String folder = path.substring(0, Math.max(1, path.lastIndexOf('/')));
        if ((client.getReplyCode() == 550 && !client.getReplyString().matches("(?is).*(ascii|mode).*"))
                || !client.changeWorkingDirectory(folder)) {
            return Optional.empty();
        }
        return listHere(folder, client).stream()
                .filter(entry -> entry.name().equals(name))
                .findFirst();
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        return run(client -> {
            FtpLogin.require(client.changeWorkingDirectory(folder), client);
            return listHere(folder, client);
        });
    }

    private static List<Entry> listHere(String folder, FTPClient client) throws IOException {
        FTPFile[] files = client.hasFeature("MLST") ? client.mlistDir() : client.listFiles();
        // A few servers answer 450 or 550 for an empty folder. Any other failure would pass for one.
        FtpLogin.require(
                client.getReplyCode() < 400 || client.getReplyString().matches("(?is)[45]50.*no (files|such).*"),
                client);
        List<Entry> entries = new ArrayList<>();
        for (FTPFile file : files) {
            if (file != null && !String.valueOf(file.getRawListing()).matches("(?i).*type=[cp]dir.*")) {
                boolean isFolder = file.isDirectory()
                        || (!file.isFile() && client.changeWorkingDirectory(folder + "/" + file.getName()));
                entries.add(new Entry(
                        file.getName(),
                        isFolder,
                        file.getSize(),
                        file.getTimestamp() == null ? 0 : file.getTimestamp().getTimeInMillis()));
            }
        }
        return entries;
    }

    private <T> T start(FTPClient client, Command<@Nullable T> command) throws IOException {
        try {
            T stream = command.run(client);
            FtpLogin.require(stream != null, client);
            return requireNonNull(stream);
        } catch (IOException e) {
            drop(client);
            throw e;
        }
    }

    /** Only the server's last word tells a whole transfer from one that was cut off. */
    private void complete(FTPClient client, Closeable data) throws IOException {
        try {
            data.close();
            FtpLogin.require(client.completePendingCommand(), client);
            giveBack(client);
        } catch (IOException e) {
            drop(client);
            throw e;
        }
    }

    @Override
    public InputStream read(String path) throws IOException {
        FTPClient client = borrow();
        InputStream data = start(client, connection -> connection.retrieveFileStream(path));
        return new InputStream() {
            private boolean ended;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int start, int length) throws IOException {
                int read = ended ? -1 : data.read(into, start, length);
                if (read < 0 && !ended) {
                    ended = true;
                    complete(client, data);
                }
                return read;
            }

            @Override
            public void close() throws IOException {
                if (!ended) {
                    ended = true;
                    drop(client);
                    data.close();
                }
            }
        };
    }

    @Override
    public OutputStream write(String path, boolean append) throws IOException {
        FTPClient client = borrow();
        OutputStream data = start(
                client, connection -> append ? connection.appendFileStream(path) : connection.storeFileStream(path));
        return new BufferedOutputStream(data, 1 << 16) {
            private boolean ended;

            @Override
            public void close() throws IOException {
                if (!ended) {
                    ended = true;
                    complete(client, super::close);
                }
            }
        };
    }

    @Override
    public void createFolder(String path) throws IOException {
        change(client -> client.makeDirectory(path));
    }

    @Override
    public void delete(String path, boolean folder) throws IOException {
        change(client ->
                folder ? client.changeWorkingDirectory(home) && client.removeDirectory(path) : client.deleteFile(path));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        change(client -> client.rename(from, to));
    }

    @Override
    public void abort() {
        idle.clear();
        all.forEach(this::drop);
    }

    @Override
    public void close() {
        abort();
    }
}
