package dev.samovar.plugins.transfers;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.UserInfo;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.store.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Remembers each server's key on first use, in OpenSSH's format. A server that shows any other key is refused. */
final class KnownHosts implements HostKeyRepository {
    private final Path file;
    private volatile @Nullable SamovarException refusal;

    KnownHosts(Environment environment) {
        Variables variables = environment.variables();
        String state = variables.get("env:SAMOVAR_HOME", "");
        Path usual = (state.isEmpty() ? Path.of(System.getProperty("user.home"), ".samovar") : Path.of(state))
                .resolve("known_hosts");
        file = environment.files().resolve(variables.get("SAMOVAR_KNOWN_HOSTS", usual.toString()));
    }

    /** Why the last connection was refused, if the key was the reason. */
    Optional<SamovarException> refusal() {
        return Optional.ofNullable(refusal);
    }

    @Override
    public int check(String host, byte[] key) {
        refusal = null;
        try {
            HostKey shown = new HostKey(host, key);
            List<HostKey> known = read(host);
            if (known.isEmpty()) {
                FileOperations.requireFolderOf(file, true);
                boolean unfinished =
                        Files.exists(file) && !Files.readString(file).matches("(?s)(.*\n)?");
                String line = (unfinished ? "\n" : "") + host + " " + shown.getType() + " " + shown.getKey() + "\n";
                Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                return OK;
            }
            if (known.stream().anyMatch(one -> one.getKey().equals(shown.getKey()))) {
                return OK;
            }
            refusal = new SamovarException(
                    ErrorCode.IO,
                    "The key of the server " + host + " has changed. If that is as it should be, remove its line from "
                            + file);
        } catch (IOException | JSchException | IllegalArgumentException | SamovarException e) {
            refusal = Locations.failure("check the server's key against " + file, e);
        }
        return NOT_INCLUDED;
    }

    private List<HostKey> read(String host) throws IOException, JSchException {
        List<HostKey> keys = new ArrayList<>();
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            String[] words = line.strip().split("\\s+", -1);
            if (words.length >= 3 && Arrays.stream(words[0].split(",", -1)).anyMatch(host::equalsIgnoreCase)) {
                keys.add(new HostKey(host, Base64.getDecoder().decode(words[2])));
            }
        }
        return keys;
    }

    /** Lets the client ask for the kind of key that is known. */
    @Override
    public HostKey[] getHostKey(@Nullable String host, @Nullable String type) {
        try {
            return read(Objects.requireNonNullElse(host, "")).stream()
                    .filter(key -> type == null || key.getType().equals(type))
                    .toArray(HostKey[]::new);
        } catch (IOException | JSchException | IllegalArgumentException reportedByCheck) {
            return getHostKey();
        }
    }

    @Override
    public HostKey[] getHostKey() {
        return new HostKey[0];
    }

    @Override
    public String getKnownHostsRepositoryID() {
        return file.toString();
    }

    @Override
    public void add(HostKey key, UserInfo user) {}

    @Override
    public void remove(String host, String type) {}

    @Override
    public void remove(String host, String type, byte[] key) {}
}
