package dev.samovar.plugins.database.script;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.StagedFile;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.ScriptNames;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.OutputName;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Step(id = "SQLFileOutput", summary = "Writes its rows to a file as INSERT statements.")
public record SqlFileOutput(
        @Setting(value = "connection", help = "Gives the dialect. It is not opened.")
        String connection,

        @Setting(value = "schema", expand = Expand.DEFINED_VARIABLES)
        String schema,

        @Setting(value = "table", expand = Expand.DEFINED_VARIABLES)
        String table,

        @Setting("create") boolean creates,
        @Setting("truncate") boolean truncates,

        @Setting(value = "dateformat", expand = Expand.VARIABLES)
        String dateMask,

        @Setting("startnewline") boolean linePerRow,

        @Setting(value = "encoding", expand = Expand.VARIABLES)
        String encoding,

        @Setting("addtoresult") boolean addsToResult,
        @Setting(".") OutputName name,
        @Setting("file/append") boolean appends,
        @Setting("file/splitevery") int splitEvery,
        @Setting("file/create_parent_folder") boolean createsFolder,

        @Setting(value = "file/DoNotOpenNewFileInit", help = "Writes no file if there are no rows.")
        boolean onlyWithRows)
        implements TaskStep {

    public SqlFileOutput {
        if (table.isBlank()) {
            throw SamovarException.invalid("table", "is empty");
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public Task open(StepContext context) {
        return new ScriptWriter(context, this);
    }

    private static final class ScriptWriter implements Task {
        private final StepContext context;
        private final SqlFileOutput settings;
        private final ConnectionSettings connection;
        private final OutputName.Resolved name;
        private final TextEncoding encoding;
        private @Nullable Writer file;
        private Path path;
        private int parts;

        ScriptWriter(StepContext context, SqlFileOutput settings) {
            this.context = context;
            this.settings = settings;
            this.connection = ConnectionSettings.named(settings.connection, context);
            this.name = settings.name.resolve(context);
            this.encoding = TextEncoding.of(settings.encoding, context);
            this.path = name.path();
            if (!settings.onlyWithRows) {
                startFile();
            }
        }

        @Override
        public void run(StepContext unused) {
            try {
                if (context.input().hasMore()) {
                    write(context.input().schema().orElseThrow());
                }
                endFile();
            } catch (IOException e) {
                throw encoding.writeFailure(path.toString(), e);
            }
        }

        private void write(Schema input) throws IOException {
            ScriptNames names = new ScriptNames(connection);
            String table = names.table(settings.schema, settings.table);
            Writer out = file == null ? startFile() : file;
            if (settings.creates) {
                out.write(names.createTable(table, input.fields(), List.of()) + "\n\n");
            }
            if (settings.truncates) {
                out.write(connection.dialect().truncate(table) + ";\n\n");
            }
            String head = "INSERT INTO " + table + "("
                    + String.join(", ", input.names().stream().map(names::name).toList()) + ") VALUES (";
            Literals literals = new Literals(input, settings.dateMask, connection.dialect(), context.conversions());
            long written = 0;
            for (Batch batch : context.input()) {
                Rejects rejects = new Rejects();
                for (int row = 0; row < batch.size(); row++) {
                    // Kettle's first part is one row short.
                    if (written > 0 && settings.splitEvery > 0 && (written + 1) % settings.splitEvery == 0) {
                        endFile();
                        out = startFile();
                    }
                    try {
                        out.write(head + literals.of(batch, row) + (settings.linePerRow ? ");\n" : ");"));
                        written++;
                    } catch (SamovarException e) {
                        rejects.add(row, "SFO001", "", e.getMessage());
                    }
                }
                context.counters()
                        .add(Counter.OUTPUT, batch.size() - rejects.byRow().size());
                context.outputs().emit(batch, batch, rejects);
            }
        }

        private Writer startFile() {
            path = (settings.splitEvery > 0 ? name.part(parts++) : name).path();
            FileOperations.requireFolderOf(path, settings.createsFolder);
            StagedFile staged = context.own(
                    settings.appends
                            ? context.files().append(path)
                            : context.files().replace(path));
            if (settings.addsToResult) {
                context.addResultFile(ResultFile.of(path, context));
            }
            file = encoding.writer(staged.stream());
            return file;
        }

        private void endFile() throws IOException {
            if (file != null) {
                file.close();
            }
        }
    }
}
