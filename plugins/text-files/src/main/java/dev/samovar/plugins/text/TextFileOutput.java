package dev.samovar.plugins.text;

import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.OutputName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

@Step(
        id = {"TextFileOutput", "TextFileOutputLegacy"},
        summary = "Writes rows to delimited or fixed-width text files.")
public record TextFileOutput(
        @Setting(".") OutputName name,

        @Setting(value = "fileNameInField", inject = "FILENAME_IN_FIELD")
        boolean nameInField,

        @Setting(value = "fileNameField", inject = "FILENAME_FIELD")
        String nameField,

        @Setting(
                value = "file/is_command",
                inject = "RUN_AS_COMMAND",
                help = "The name is a command, which reads the lines.")
        boolean command,

        @Setting(value = "file/servlet_output", inject = "PASS_TO_SERVLET")
        boolean servlet,

        @Setting(value = "create_parent_folder", byDefault = "Y", inject = "CREATE_PARENT_FOLDER")
        boolean createFolder,

        @Setting(
                value = "file/do_not_open_new_file_init",
                inject = "DO_NOT_CREATE_FILE_AT_STARTUP",
                help = "Without rows, there is no file.")
        boolean waitsForRows,

        @Setting(value = "file/append", inject = "APPEND") boolean append,

        @Setting(value = "file/add_to_result_filenames", byDefault = "Y", inject = "ADD_TO_RESULT")
        boolean addToResult,

        @Setting(
                value = "file/splitevery",
                expand = Expand.VARIABLES,
                inject = "SPLIT_EVERY",
                help = "Lines in each file, header and footer included.")
        long splitEvery,

        @Setting(value = "compression", inject = "COMPRESSION")
        Compression compression,

        @Setting("file/zipped") boolean zipped,

        @Setting(value = "encoding", expand = Expand.VARIABLES, inject = "ENCODING")
        String encoding,

        @Setting(value = "separator", expand = Expand.VARIABLES, inject = "SEPARATOR")
        String separator,

        @Setting(value = "enclosure", expand = Expand.VARIABLES, inject = "ENCLOSURE")
        String enclosure,

        @Setting(value = "enclosure_forced", inject = "FORCE_ENCLOSURE")
        boolean forcesEnclosure,

        @Setting(
                value = "enclosure_fix_disabled",
                byDefault = "Y",
                inject = "DISABLE_ENCLOSURE_FIX",
                help = "Does not enclose a value that holds the separator, the enclosure or a line break.")
        boolean leavesUnenclosed,

        @Setting(value = "header", inject = "HEADER") boolean header,

        @Setting(value = "footer", inject = "FOOTER", help = "Repeats the header at the end.")
        boolean footer,

        @Setting(value = "format", inject = "FORMAT") LineEnd lineEnd,

        @Setting(value = "endedLine", expand = Expand.VARIABLES, inject = "ADD_ENDING_LINE")
        String endingLine,

        @Setting(value = "file/pad", inject = "RIGHT_PAD_FIELDS")
        boolean pads,

        @Setting(
                value = "file/fast_dump",
                inject = "FAST_DATA_DUMP",
                help = "Writes values without masks, lengths or trimming.")
        boolean dumps,

        @Setting(value = "fields/field", inject = "OUTPUT_FIELDS")
        List<OutputField> fields)
        implements TaskStep {

    enum LineEnd {
        DOS,
        UNIX,
        CR,
        @Codes("None")
        NONE,
        @Codes(value = "mixed", fallback = true)
        PLATFORM;

        String text() {
            return switch (this) {
                case DOS -> "\r\n";
                case UNIX -> "\n";
                case CR -> "\r";
                case NONE -> "";
                case PLATFORM -> System.lineSeparator();
            };
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public void review(Review review) {
        if (!enclosure.isEmpty() && !forcesEnclosure && !leavesUnenclosed) {
            review.differs("Kettle leaves a value with a line break unenclosed. Here it is enclosed");
        }
    }

    @Override
    public List<String> inputFields() {
        return Stream.concat(
                        Stream.of(nameInField ? nameField : ""), fields.stream().map(OutputField::name))
                .toList();
    }

    @Override
    public Task open(StepContext context) {
        TextFileWriting writing = new TextFileWriting(this, context);
        context.own(writing.files());
        writing.start();
        return writing;
    }
}
