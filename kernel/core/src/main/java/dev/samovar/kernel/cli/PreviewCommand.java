package dev.samovar.kernel.cli;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.text.ValueTexts;
import dev.samovar.kernel.trial.Preview;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code samovar preview}. */
final class PreviewCommand {
    private static final int MAX_WIDTH = 60;

    private PreviewCommand() {}

    static int run(List<String> arguments, Shell shell) {
        Options options =
                new Options(arguments, Set.of("-p", "--param", "--env", "--step", "--rows"), Set.of("--allow-writes"));
        String name = options.operand("FILE");
        String step = options.value("--step").orElseThrow(() -> new UsageException("--step NAME is missing"));
        String rows = options.value("--rows").orElse("20");
        if (!rows.matches("[1-9]\\d{0,8}") || Integer.parseInt(rows) > Preview.MAX_ROWS) {
            throw new UsageException("--rows takes a number from 1 to " + Preview.MAX_ROWS + ", not '" + rows + "'");
        }
        Preview.Request request =
                new Preview.Request(Shell.read(name), step, Integer.parseInt(rows), options.has("--allow-writes"));
        Launch launch = shell.launch(name, options).arguments(options.rest());
        Preview preview = shell.withRuns(shell.errorLog(), runner -> Preview.of(request, launch, runner));
        Console console = shell.console();
        if (!preview.refused().isEmpty()) {
            console.printError(Table.printable(
                    "Nothing was run, because the preview needs steps that may write or execute something: '"
                            + String.join("', '", preview.refused()) + "'. Add --allow-writes to run them."));
            return ExitCodes.FAILURE;
        }
        preview.schema()
                .filter(schema -> schema.size() > 0)
                .ifPresent(schema -> table(schema, preview.rows()).lines().forEach(console::print));
        if (preview.failed()) {
            return ExitCodes.FAILURE;
        }
        int count = preview.rows().size();
        console.print("(" + (preview.more() ? "first " : "") + count + (count == 1 ? " row)" : " rows)"));
        return ExitCodes.SUCCESS;
    }

    private static Table table(Schema schema, List<Row> rows) {
        List<Field> fields = schema.fields();
        Table table = new Table(
                fields.stream()
                        .map(field -> field.type().isNumeric() ? "R" : "L")
                        .collect(Collectors.joining()),
                schema.names().toArray(String[]::new));
        table.add(fields.stream().map(field -> field.type().label()).toArray(String[]::new));
        table.addRule();
        ValueTexts texts = new ValueTexts();
        for (Row row : rows) {
            String[] cells = new String[fields.size()];
            // A dead end may take rows of several layouts.
            Arrays.setAll(cells, column -> column < row.schema().size() ? cell(row.get(column), texts) : "");
            table.add(cells);
        }
        return table;
    }

    private static String cell(@Nullable Object value, ValueTexts texts) {
        String text = value == null
                ? "<null>"
                : texts.of(value).replace("\r", "\\r").replace("\n", "\\n").replace("\t", "\\t");
        return text.codePointCount(0, text.length()) > MAX_WIDTH
                ? text.substring(0, text.offsetByCodePoints(0, MAX_WIDTH - 3)) + "..."
                : text;
    }
}
