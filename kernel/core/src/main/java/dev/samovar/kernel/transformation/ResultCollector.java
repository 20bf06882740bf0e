package dev.samovar.kernel.transformation;

import dev.samovar.api.data.Batch;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.xml.Element;
import dev.samovar.kernel.run.FileRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers what the steps of one run put in its result. Thread-safe. */
final class ResultCollector {
    private static final Map<Counter, String> LOG_FIELDS = Map.of(
            Counter.READ,
            "LINES_READ",
            Counter.WRITTEN,
            "LINES_WRITTEN",
            Counter.INPUT,
            "LINES_INPUT",
            Counter.OUTPUT,
            "LINES_OUTPUT",
            Counter.UPDATED,
            "LINES_UPDATED",
            Counter.REJECTED,
            "LINES_REJECTED");

    private final List<Batch> rows = new ArrayList<>();
    private final List<ResultFile> files = new ArrayList<>();
    private boolean replacesRows;

    private record CountedSteps(Map<String, String> byField) {}

    synchronized void addRows(List<Batch> batches) {
        replacesRows = true;
        batches.forEach(
                batch -> rows.add(batch.withSchema(batch.schema().unsorted()).compact()));
    }

    synchronized void addFile(ResultFile file) {
        files.add(file);
    }

    /** The counts are this run's alone; the rows and files go on from the previous result. */
    synchronized Result build(FileRun run, List<StepCopy> steps) {
        Result previous = run.previousResult();
        Result result = Result.EMPTY
                .withRows(replacesRows ? rows : previous.batches())
                .withFilesOf(previous)
                .plusFiles(files);
        Map<String, String> countedSteps = run.session()
                .graphs()
                .get(run.file(), CountedSteps.class, () -> new CountedSteps(countedSteps(run.file())))
                .byField();
        for (StepCopy step : steps) {
            result = result.plus(Counter.ERRORS, step.counters().get(Counter.ERRORS));
            for (Map.Entry<Counter, String> field : LOG_FIELDS.entrySet()) {
                if (step.name().equals(countedSteps.get(field.getValue()))) {
                    result = result.plus(field.getKey(), step.counters().get(field.getKey()));
                }
            }
        }
        return result.withSuccess(result.errors() == 0);
    }

    /** As in Kettle, a transformation's line counts are those of the steps that its log settings name. */
    private static Map<String, String> countedSteps(KettleFile file) {
        Map<String, String> steps = new HashMap<>();
        Map.of(
                        "LINES_READ",
                        "read",
                        "LINES_WRITTEN",
                        "write",
                        "LINES_INPUT",
                        "input",
                        "LINES_OUTPUT",
                        "output",
                        "LINES_UPDATED",
                        "update",
                        "LINES_REJECTED",
                        "rejected")
                .forEach((id, kettle3Tag) -> steps.put(id, file.info().text("log/" + kettle3Tag)));
        for (Element field : file.info().findAll("log/trans-log-table/field")) {
            steps.put(field.text("id"), field.text("subject"));
        }
        return steps;
    }
}
