package org.pentaho.di.core;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Counter;
import dev.samovar.library.kettle.FieldValues;
import dev.samovar.library.kettle.RowReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;

/** A result that can be changed. Its rows and files are copied out only if they are asked for. */
public class Result implements Cloneable {
    private dev.samovar.api.run.Result result;
    private @Nullable List<RowMetaAndData> rows;
    private @Nullable Map<String, ResultFile> files;

    public Result() {
        this(0);
    }

    public Result(int entryNumber) {
        this(dev.samovar.api.run.Result.EMPTY.withSuccess(false).withEntryNumber(entryNumber));
    }

    private Result(dev.samovar.api.run.Result result) {
        this.result = result;
    }

    public static Result of(dev.samovar.api.run.Result result) {
        return new Result(result);
    }

    public dev.samovar.api.run.Result toSamovar() {
        dev.samovar.api.run.Result current = rows == null ? result : result.withRows(batchesOf(rows));
        return files == null
                ? current
                : current.withFiles(
                        files.values().stream().map(ResultFile::toSamovar).toList());
    }

    private static List<Batch> batchesOf(List<RowMetaAndData> rows) {
        List<Batch> batches = new ArrayList<>();
        int next = 0;
        while (next < rows.size()) {
            RowMetaInterface layout = rows.get(next).getRowMeta();
            BatchBuilder batch = new BatchBuilder(RowMeta.schemaOf(layout), 1);
            do {
                batch.add(FieldValues.fit(batch.schema(), rows.get(next++).getData()));
            } while (next < rows.size() && !batch.isFull() && rows.get(next).getRowMeta() == layout);
            batches.add(batch.build());
        }
        return batches;
    }

    /** The live list. */
    public List<RowMetaAndData> getRows() {
        if (rows == null) {
            rows = new ArrayList<>();
            for (Batch batch : result.batches()) {
                RowMeta layout = RowMeta.of(batch.schema());
                for (int row = 0; row < batch.size(); row++) {
                    rows.add(new RowMetaAndData(layout, RowReader.arrayOf(batch, row)));
                }
            }
        }
        return rows;
    }

    public void setRows(@Nullable List<RowMetaAndData> rows) {
        this.rows = rows == null ? new ArrayList<>() : rows;
    }

    /** The live map, by URL. */
    public Map<String, ResultFile> getResultFiles() {
        if (files == null) {
            files = new LinkedHashMap<>();
            for (dev.samovar.api.run.ResultFile file : result.files()) {
                files.put(FileAccess.url(file.path()), new ResultFile(file));
            }
        }
        return files;
    }

    public void setResultFiles(Map<String, ResultFile> files) {
        this.files = files;
    }

    public List<ResultFile> getResultFilesList() {
        return new ArrayList<>(getResultFiles().values());
    }

    public boolean getResult() {
        return result.success();
    }

    public void setResult(boolean success) {
        result = result.withSuccess(success);
    }

    public int getExitStatus() {
        return result.exitStatus();
    }

    public void setExitStatus(int status) {
        result = result.withExitStatus(status);
    }

    public long getEntryNr() {
        return result.entryNumber();
    }

    public void setEntryNr(long number) {
        result = result.withEntryNumber(number);
    }

    public boolean isStopped() {
        return result.stopped();
    }

    public void setStopped(boolean stopped) {
        result = result.withStopped(stopped);
    }

    public long getNrErrors() {
        return result.count(Counter.ERRORS);
    }

    public void setNrErrors(long count) {
        result = result.with(Counter.ERRORS, count);
    }

    public long getNrLinesInput() {
        return result.count(Counter.INPUT);
    }

    public void setNrLinesInput(long count) {
        result = result.with(Counter.INPUT, count);
    }

    public long getNrLinesOutput() {
        return result.count(Counter.OUTPUT);
    }

    public void setNrLinesOutput(long count) {
        result = result.with(Counter.OUTPUT, count);
    }

    public long getNrLinesRead() {
        return result.count(Counter.READ);
    }

    public void setNrLinesRead(long count) {
        result = result.with(Counter.READ, count);
    }

    public long getNrLinesWritten() {
        return result.count(Counter.WRITTEN);
    }

    public void setNrLinesWritten(long count) {
        result = result.with(Counter.WRITTEN, count);
    }

    public long getNrLinesUpdated() {
        return result.count(Counter.UPDATED);
    }

    public void setNrLinesUpdated(long count) {
        result = result.with(Counter.UPDATED, count);
    }

    public long getNrLinesDeleted() {
        return result.count(Counter.DELETED);
    }

    public void setNrLinesDeleted(long count) {
        result = result.with(Counter.DELETED, count);
    }

    public long getNrLinesRejected() {
        return result.count(Counter.REJECTED);
    }

    public void setNrLinesRejected(long count) {
        result = result.with(Counter.REJECTED, count);
    }

    public long getNrFilesRetrieved() {
        return result.count(Counter.FILES_RETRIEVED);
    }

    public void setNrFilesRetrieved(long count) {
        result = result.with(Counter.FILES_RETRIEVED, count);
    }

    public void increaseErrors(long count) {
        result = result.plus(Counter.ERRORS, count);
    }

    /** Adds the other's counts, rows and files. */
    public void add(Result other) {
        result = result.plusCounts(other.result);
        getRows().addAll(other.getRows());
        getResultFiles().putAll(other.getResultFiles());
    }

    @Override
    public Result clone() {
        return new Result(toSamovar());
    }

    @Override
    public String toString() {
        return "nr=" + getEntryNr() + ", errors=" + getNrErrors() + ", exit_status=" + getExitStatus() + ", result="
                + getResult();
    }
}
