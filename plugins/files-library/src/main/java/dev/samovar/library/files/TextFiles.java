package dev.samovar.library.files;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.Transactional;
import dev.samovar.api.step.StepContext;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The numbered files that a step writes one after the other, as text. Hand it to {@code own}. Not thread-safe. */
public final class TextFiles implements Transactional {
    private final StepContext context;
    private final @Nullable IntFunction<OutputName.Resolved> names;
    private final OutputFile.Options options;
    private final TextEncoding encoding;
    private final Compression compression;
    private final Map<Path, OutputFile> files = new LinkedHashMap<>();
    private @Nullable OutputFile file;
    private @Nullable Writer writer;
    private int part;
    private String ending = "";

    /** @param names the name of each part from 0, or null to write to the servlet. A name that repeats is continued. */
    public TextFiles(
            StepContext context,
            @Nullable IntFunction<OutputName.Resolved> names,
            OutputFile.Options options,
            TextEncoding encoding,
            Compression compression) {
        this.context = context;
        this.names = names;
        this.options = options;
        this.encoding = encoding;
        this.compression = compression;
    }

    /** Sets the text that closes each file. */
    public void endWith(String text) {
        ending = text;
    }

    public boolean isOpen() {
        return writer != null;
    }

    /** Adds to the current file, or starts the next. */
    public void write(CharSequence text) {
        try {
            if (writer == null) {
                writer = encoding.writer(start());
            }
            writer.append(text);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private OutputStream start() throws IOException {
        if (names == null) {
            return OutputFile.servletStream(context);
        }
        OutputName.Resolved name = names.apply(part++);
        file = files.computeIfAbsent(name.path(compression), path -> OutputFile.start(context, path, options));
        return compression.pack(file.stream(), name.shortName());
    }

    /** See {@link OutputFile#markFilled}. */
    public void markFilled() {
        if (file != null) {
            file.markFilled();
        }
    }

    public void endFile() {
        try {
            if (writer != null) {
                writer.append(ending).close();
            }
            writer = null;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private SamovarException failure(IOException cause) {
        return encoding.writeFailure(
                file == null ? "the servlet output" : file.path().toString(), cause);
    }

    @Override
    public void commit() {
        endFile();
        files.values().forEach(OutputFile::commit);
    }

    @Override
    public void close() {
        files.values().forEach(OutputFile::close);
    }
}
