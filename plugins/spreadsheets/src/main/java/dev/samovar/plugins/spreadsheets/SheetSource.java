package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.FileFacts;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.jspecify.annotations.Nullable;

/** A workbook that is being read. Its format is told by its content. */
interface SheetSource extends Closeable {
    int MAX_ROWS = 1 << 20;
    int MAX_COLUMNS = 1 << 14;

    /** Takes the rows that a sheet has, in order. */
    @FunctionalInterface
    interface RowSink {
        /**
         * @param row the number from 0
         * @param cells each a String, Double, Boolean, LocalDateTime or null; the list is used again for the next row
         * @return whether more are wanted
         */
        boolean accept(int row, List<@Nullable Object> cells);
    }

    List<String> sheetNames() throws IOException;

    void read(String sheet, RowSink sink) throws IOException;

    static SheetSource open(Path file, String password, StepContext context) throws IOException {
        Path local = file;
        if (!FileFacts.isLocal(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                local = spool(in, context);
            }
        }
        String start;
        try (InputStream in = Files.newInputStream(local)) {
            start = HexFormat.of().formatHex(in.readNBytes(4));
        }
        if (start.startsWith("504b")) {
            Archive archive = new Archive(local);
            return archive.has("content.xml") ? new OdsSource(archive) : new XlsxSource(archive);
        }
        if (!start.equals("d0cf11e0")) {
            throw new IOException("it is not an xls, xlsx or ods workbook. It may be text or HTML under another name");
        }
        try (POIFSFileSystem container = new POIFSFileSystem(local.toFile(), true)) {
            return container.getRoot().hasEntryCaseInsensitive(Decryptor.DEFAULT_POIFS_ENTRY)
                    ? new XlsxSource(new Archive(decrypt(container, password, context)))
                    : new XlsSource(container, password);
        } catch (java.security.GeneralSecurityException
                | IllegalArgumentException
                | IllegalStateException
                | org.apache.poi.util.RecordFormatException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static Path decrypt(POIFSFileSystem container, String password, StepContext context)
            throws IOException, java.security.GeneralSecurityException {
        Decryptor decryptor = Decryptor.getInstance(new EncryptionInfo(container));
        if (!decryptor.verifyPassword(password.isEmpty() ? Decryptor.DEFAULT_PASSWORD : password)) {
            throw new IOException("it is encrypted, and the password is missing or wrong");
        }
        try (InputStream in = decryptor.getDataStream(container)) {
            return spool(in, context);
        }
    }

    /** A zip file must be on disk. The copy is the user's alone, and goes when the step ends. */
    private static Path spool(InputStream in, StepContext context) throws IOException {
        Path copy = Files.createTempFile("samovar-", ".workbook");
        context.own((AutoCloseable) () -> Files.deleteIfExists(copy));
        try (OutputStream out = Files.newOutputStream(copy)) {
            in.transferTo(out);
        }
        return copy;
    }

    static void put(List<@Nullable Object> cells, int column, @Nullable Object value) throws IOException {
        if (column < 0 || column >= MAX_COLUMNS) {
            throw new IOException("a cell lies outside the " + MAX_COLUMNS + " columns of a sheet");
        }
        while (cells.size() <= column) {
            cells.add(null);
        }
        cells.set(column, value);
    }
}
