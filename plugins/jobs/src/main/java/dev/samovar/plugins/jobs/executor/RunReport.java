package dev.samovar.plugins.jobs.executor;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Setting;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The row that an executor makes about each run. A field without a name is left out. Bind it to ".". */
public record RunReport(
        @Setting("execution_result_target_step") String target,
        @Setting("execution_time_field") String time,
        @Setting("execution_result_field") String success,
        @Setting("execution_errors_field") String errors,
        @Setting("execution_lines_read_field") String read,
        @Setting("execution_lines_written_field") String written,
        @Setting("execution_lines_input_field") String input,
        @Setting("execution_lines_output_field") String output,
        @Setting("execution_lines_rejected_field") String rejected,
        @Setting("execution_lines_updated_field") String updated,
        @Setting("execution_lines_deleted_field") String deleted,
        @Setting("execution_files_retrieved_field") String filesRetrieved,
        @Setting("execution_exit_status_field") String exitStatus,
        @Setting("execution_log_text_field") String logText,
        @Setting("execution_log_channelid_field") String logChannel) {

    record Run(String id, Result result, long millis, String log) {}

    record Item(Field field, Function<Run, Object> value) {}

    List<Item> items() {
        return Stream.of(
                        new Item(whole(time, 15), Run::millis),
                        new Item(
                                Field.of(success, ValueType.BOOLEAN),
                                run -> run.result().success()),
                        count(errors, Counter.ERRORS),
                        count(read, Counter.READ),
                        count(written, Counter.WRITTEN),
                        count(input, Counter.INPUT),
                        count(output, Counter.OUTPUT),
                        count(rejected, Counter.REJECTED),
                        count(updated, Counter.UPDATED),
                        count(deleted, Counter.DELETED),
                        count(filesRetrieved, Counter.FILES_RETRIEVED),
                        new Item(
                                whole(exitStatus, 3), run -> (long) run.result().exitStatus()),
                        new Item(Field.of(logText, ValueType.STRING), Run::log),
                        new Item(Field.of(logChannel, ValueType.STRING).withSize(50, 0), Run::id))
                .filter(item -> !item.field().name().isEmpty())
                .toList();
    }

    Schema layout() {
        return Schema.of(items().stream().map(Item::field).toList());
    }

    private static Item count(String name, Counter counter) {
        return new Item(whole(name, 9), run -> run.result().count(counter));
    }

    private static Field whole(String name, int length) {
        return Field.of(name, ValueType.INTEGER).withSize(length, 0);
    }
}
