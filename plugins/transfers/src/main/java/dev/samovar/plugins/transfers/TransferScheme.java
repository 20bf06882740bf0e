package dev.samovar.plugins.transfers;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Extension;
import dev.samovar.api.run.FileScheme;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.store.Locations;
import dev.samovar.library.files.store.Store;
import dev.samovar.library.files.store.StoreFileSystem;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * File names such as {@code sftp://ada:secret@host/in/orders.csv}. Paths show without the password, and the run
 * remembers it, so that a name that one step lists can be opened by the next.
 */
@Extension(
        point = FileScheme.POINT,
        ids = {"ftp", "ftps", "sftp"})
public final class TransferScheme implements FileScheme {
    /** The servers of one run. */
    private static final class Servers implements Closeable {
        final Map<String, String> passwords = new HashMap<>();
        final Map<List<String>, StoreFileSystem> open = new HashMap<>();

        @Override
        public synchronized void close() throws IOException {
            for (StoreFileSystem files : open.values()) {
                files.close();
            }
        }
    }

    @Override
    public Path resolve(String text, Environment environment) {
        Locations.Url url = Locations.parse(text, environment.variables());
        Servers servers = environment.shared(Lifetime.TOP_LEVEL_RUN, "servers", Servers.class, Servers::new);
        synchronized (servers) {
            String password =
                    url.password().isEmpty() ? servers.passwords.getOrDefault(url.prefix(), "") : url.password();
            servers.passwords.put(url.prefix(), password);
            return servers.open
                    .computeIfAbsent(
                            List.of(url.prefix(), password),
                            key -> new StoreFileSystem(url.prefix(), store(url, password, environment)))
                    .getPath("/" + Locations.decode(url.rest()).replace('\\', '/'))
                    .normalize();
        }
    }

    private static Store store(Locations.Url url, String password, Environment environment) {
        Variables variables = environment.variables();
        boolean sftp = url.scheme().equals("sftp");
        RemoteStore store;
        if (sftp) {
            String key = option(url, "identity", password.isEmpty() ? defaultKey() : "", variables);
            SshServer server = new SshServer(
                    url.host(),
                    url.port(),
                    url.user(),
                    password,
                    !key.isEmpty(),
                    key,
                    Passwords.reveal(option(url, "authkeypassphrase", "", variables), variables),
                    "",
                    "",
                    "",
                    0,
                    "",
                    "");
            store = new SftpStore(server.sessions(0, environment), url.prefix(), variables);
        } else {
            FtpServer.Security security =
                    url.scheme().equals("ftps") ? FtpServer.Security.EXPLICIT : FtpServer.Security.NONE;
            boolean active = !Boolean.parseBoolean(option(url, "PassiveMode", "true", variables));
            store = new FtpStore(
                    new FtpServer(
                            url.host(),
                            url.port(),
                            url.user(),
                            password,
                            security,
                            true,
                            active,
                            0,
                            "UTF-8",
                            FtpServer.Proxies.NONE),
                    variables);
        }
        return Boolean.parseBoolean(option(url, "userDirIsRoot", sftp ? "false" : "true", variables))
                ? new BelowHome(store)
                : store;
    }

    /** Kettle's variables such as {@code vfs.sftp.identity}, with or without the host after them. */
    private static String option(Locations.Url url, String name, String otherwise, Variables variables) {
        String general = "vfs." + url.scheme() + "." + name;
        return variables.expand(variables.get(general + "." + url.host(), variables.get(general, otherwise)));
    }

    private static String defaultKey() {
        return Stream.of("id_rsa", "id_ed25519", "id_ecdsa")
                .map(name -> Path.of(System.getProperty("user.home"), ".ssh", name))
                .filter(Files::isReadable)
                .map(Path::toString)
                .findFirst()
                .orElse("");
    }

    /** A server whose paths start in the login's folder. */
    private record BelowHome(RemoteStore server) implements Store {
        private String full(String path) {
            String home = server.home();
            return path.equals("/") ? home : (home.endsWith("/") ? home.substring(0, home.length() - 1) : home) + path;
        }

        @Override
        public @Nullable Entry stat(String path) throws IOException {
            return server.stat(full(path));
        }

        @Override
        public List<Entry> list(String folder) throws IOException {
            return server.list(full(folder));
        }

        @Override
        public InputStream read(String path) throws IOException {
            return server.read(full(path));
        }

        @Override
        public OutputStream write(String path, boolean append) throws IOException {
            return server.write(full(path), append);
        }

        @Override
        public void createFolder(String path) throws IOException {
            server.createFolder(full(path));
        }

        @Override
        public void delete(String path, boolean folder) throws IOException {
            server.delete(full(path), folder);
        }

        @Override
        public void rename(String from, String to) throws IOException {
            server.rename(full(from), full(to));
        }

        @Override
        public void close() throws IOException {
            server.close();
        }
    }
}
