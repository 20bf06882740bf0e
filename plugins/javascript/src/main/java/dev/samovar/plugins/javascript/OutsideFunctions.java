package dev.samovar.plugins.javascript;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.RunContext;
import dev.samovar.library.database.Cursor;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.javascript.Builtin.Arguments;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The functions that reach databases, processes and other machines. */
final class OutsideFunctions {
    private final RunContext context;
    private final Map<String, Database> databases = new HashMap<>();
    private @Nullable AtomicReference<@Nullable Process> running;

    OutsideFunctions(RunContext context) {
        this.context = context;
    }

    @Nullable
    Builtin find(String name) {
        return switch (name) {
            case "fireToDB" -> Builtin.of(2, 2, a -> query(a.text(0), a.text(1)));
            case "execProcess" -> Builtin.of(1, 1, this::execute);
            case "resolveIP" ->
                Builtin.of(2, 2, a -> resolve(a.text(0), a.text(1).equals("IP")));
            default -> null;
        };
    }

    /** The connection stays open for the next row, and the engine closes it with the step. */
    private Object[][] query(String connection, String sql) {
        Database database = databases.computeIfAbsent(connection, name -> Database.open(context, name));
        return database.tentatively(() -> database.call("read the rows of [" + sql + "]", () -> {
            try (Cursor cursor = database.query(sql)) {
                ResultSet results = cursor.jdbc();
                int width = results.getMetaData().getColumnCount();
                List<Object[]> rows = new ArrayList<>();
                while (results.next()) {
                    Object[] row = new Object[width];
                    for (int i = 0; i < width; i++) {
                        row[i] = results.getObject(i + 1);
                    }
                    rows.add(row);
                }
                return rows.toArray(Object[][]::new);
            }
        }));
    }

    /** As in Kettle, the command is split at white space, with no shell, and the lines of its output are run together. */
    private String execute(Arguments arguments) throws IOException {
        if (arguments.isAbsent(0) || arguments.text(0).isBlank()) {
            throw new SamovarException(ErrorCode.SCRIPT, "There is no command");
        }
        if (running == null) {
            AtomicReference<@Nullable Process> current = new AtomicReference<>();
            context.onStop(() -> Optional.ofNullable(current.get()).ifPresent(OutsideFunctions::end));
            running = current;
        }
        Process process = new ProcessBuilder(arguments.text(0).strip().split("\\s+", -1))
                .directory(context.files().resolve(".").toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        running.set(process);
        try (BufferedReader output = process.inputReader(FileAccess.charset(""))) {
            process.getOutputStream().close();
            context.throwIfStopped();
            return output.lines().collect(Collectors.joining());
        } finally {
            process.destroy();
            context.throwIfStopped();
        }
    }

    private static void end(Process process) {
        process.descendants().forEach(ProcessHandle::destroy);
        process.destroy();
    }

    /** Gives "-" where there is no answer. */
    private static String resolve(String given, boolean toName) {
        try {
            InetAddress address = InetAddress.getByName(given);
            String answer = toName ? address.getHostName() : address.getHostAddress();
            return answer.equals(given) ? "-" : answer;
        } catch (UnknownHostException e) {
            return "-";
        }
    }
}
