package dev.samovar.library.files;

import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A step that makes rows of documents, which are files from its table, or are named or held by a field of its input. */
public interface DocumentStep extends TaskStep {
    /** The work of one copy. */
    @FunctionalInterface
    interface Parser {
        /** Gives the document's rows to {@code rows}, for as long as it {@linkplain RecordOutput#wantsMore wants more}. */
        void parse(Document document, RecordOutput rows) throws IOException;
    }

    DocumentOptions options();

    /** The fields whose values the parser gives. */
    List<InputField> valueFields();

    /** Kettle's code for the rows that the step rejects. */
    String errorCode();

    Parser start(StepContext context);

    /** Whether the source field holds a name, rather than the document. */
    default boolean readsNamedFiles() {
        return options().fieldNamesFile() || options().fieldNamesUrl();
    }

    default boolean needsFiles() {
        return !options().needsNoFile();
    }

    /** Whether the source field is left out of the output. */
    default boolean dropsSource() {
        return false;
    }

    /** Whether the error hop gets rows in the layout of the input, rather than that of the output. */
    default boolean rejectsInput() {
        return true;
    }

    default List<AddedField> addedFields() {
        return options().addedFields(List.of());
    }

    @Override
    default Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    default Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return (options().inField() ? inputs.main() : Optional.of(Schema.EMPTY))
                .map(input -> RecordOutput.schema(
                        input.project(DocumentReading.passedFields(this, input)), valueFields(), addedFields()));
    }

    @Override
    default Task open(StepContext context) {
        return new DocumentReading(this, start(context), context);
    }
}
