package dev.samovar.plugins.text;

import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.Transactional;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.OutputFile;
import dev.samovar.library.files.OutputName;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The open outputs of one copy of Text file output, and the lines that are on their way there. */
final class Destinations implements Transactional {
    /** Beyond this many files, none keeps its handle between writes. */
    private static final int MAX_HANDLES = 64;

    private final TextFileOutput settings;
    private final StepContext context;
    private final TextEncoding encoding;
    private final Compression compression;
    private final Map<Path, Destination> byPath = new HashMap<>();
    private final List<Destination> all = new ArrayList<>();
    private final OrderedWork<Piece> work;

    private record Piece(Destination destination, Utf8Buffer text) {}

    Destinations(TextFileOutput settings, StepContext context) {
        this.settings = settings;
        this.context = context;
        encoding = TextEncoding.of(settings.encoding(), context);
        compression = settings.zipped() ? Compression.ZIP : settings.compression();
        work = new OrderedWork<>(context);
    }

    List<Destination> all() {
        return all;
    }

    /** The command or the servlet. As in Kettle, they get no header. */
    Destination stream() {
        Destination destination = settings.servlet()
                ? new Destination("the servlet output", OutputFile.servletStream(context), null, encoding)
                : new Destination(
                        "to the command",
                        CommandInput.start(
                                context.variables()
                                        .expandDefined(settings.name().base()),
                                context),
                        null,
                        encoding);
        all.add(destination);
        return destination;
    }

    Destination file(OutputName.Resolved name) {
        Path path = name.path(compression);
        Destination known = byPath.get(path);
        if (known != null) {
            return known;
        }
        if (settings.append() && compression == Compression.ZIP && Files.exists(path)) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "Cannot append to the zip file " + path);
        }

        OutputFile file = OutputFile.start(
                context,
                path,
                new OutputFile.Options(settings.append(), settings.createFolder(), settings.addToResult()));
        try {
            String entry = compression == Compression.ZIP ? name.shortName() : "";
            Destination destination =
                    new Destination(path.toString(), compression.pack(file.stream(), entry), file, encoding);
            // Kettle asks whether the file exists only at the first row, when one made at the start already does.
            boolean madeAtStart = all.isEmpty() && !settings.waitsForRows() && !settings.nameInField();
            destination.needsHeader = settings.header()
                    && !file.continuesFile()
                    && !(settings.append() && madeAtStart)
                    && !(settings.append()
                            && context.variables().isOn("KETTLE_COMPATIBILITY_TEXT_FILE_OUTPUT_APPEND_NO_HEADER"));
            byPath.put(path, destination);
            all.add(destination);
            return destination;
        } catch (IOException e) {
            file.close();
            throw SamovarException.io("write " + path, e);
        }
    }

    /** Writes the text after all that was sent before. It may be made on another thread. */
    void send(Destination destination, Supplier<Utf8Buffer> text) {
        work.submit(() -> new Piece(destination, text.get()));
        while (work.isDue()) {
            writeNext();
        }
    }

    void flush() {
        while (!work.isEmpty()) {
            writeNext();
        }
    }

    private void writeNext() {
        Piece piece = work.take();
        piece.destination().write(piece.text());
        if (all.size() > MAX_HANDLES) {
            piece.destination().rest();
        }
    }

    /** Also called after a failure elsewhere, if an error hop feeds the step. */
    @Override
    public void commit() {
        flush();
        all.forEach(Destination::finish);
        all.forEach(Destination::commit);
    }

    @Override
    public void close() {
        all.forEach(Destination::close);
    }
}
