package dev.samovar.plugins.database.script;

import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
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
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.OutputFile;
import dev.samovar.library.files.OutputName;
import dev.samovar.library.files.TextEncoding;
import dev.samovar.library.files.TextFiles;
import dev.samovar.plugins.database.common.Handlers;
import java.util.List;
import java.util.Optional;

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
        ConnectionSettings target = ConnectionSettings.named(connection, context);
        OutputName.Resolved resolved = name.resolve(context);
        TextFiles files = context.own(new TextFiles(
                context,
                part -> splitEvery > 0 ? resolved.part(part) : resolved,
                new OutputFile.Options(appends, createsFolder, addsToResult),
                TextEncoding.of(encoding, context),
                Compression.NONE));
        if (!onlyWithRows) {
            files.write("");
        }
        return Handlers.onFirstBatch(input -> inserts(context, target, files, input));
    }

    private Handlers.Handler inserts(StepContext context, ConnectionSettings target, TextFiles files, Schema input) {
        ScriptNames names = new ScriptNames(target);
        String quoted = names.table(schema, table);
        if (creates) {
            files.write(names.createTable(quoted, input.fields(), List.of()) + "\n\n");
        }
        if (truncates) {
            files.write(target.dialect().truncate(quoted) + ";\n\n");
        }
        String head = "INSERT INTO " + quoted + "("
                + String.join(", ", input.names().stream().map(names::name).toList()) + ") VALUES (";
        Literals literals = new Literals(input, dateMask, target.dialect(), context.conversions());
        return batch -> {
            Rejects rejects = new Rejects();
            long written = context.counters().get(Counter.OUTPUT);
            for (int row = 0; row < batch.size(); row++) {
                String values;
                try {
                    values = literals.of(batch, row);
                } catch (SamovarException e) {
                    rejects.add(row, "SFO001", "", e.getMessage());
                    continue;
                }
                // Kettle's first part is one row short.
                if (written > 0 && splitEvery > 0 && (written + 1) % splitEvery == 0) {
                    files.endFile();
                }
                files.write(head + values + (linePerRow ? ");\n" : ");"));
                files.markFilled();
                written++;
            }
            context.counters()
                    .add(Counter.OUTPUT, batch.size() - rejects.byRow().size());
            context.outputs().emit(batch, batch, rejects);
        };
    }
}
