package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.Transactional;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.OutputFile;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Where the lines of Text file output go: a file, a command or the servlet. It encodes and compresses them. */
final class Destination implements Transactional {
    private final String name;
    private final OutputStream out;
    private final @Nullable OutputFile file;
    private final TextEncoding encoding;
    private final @Nullable CharsetEncoder encoder;
    private boolean needsMark;
    private long lines;
    private boolean finished;

    /** Whether the header is still to be written. */
    boolean needsHeader;

    Destination(String name, OutputStream out, @Nullable OutputFile file, TextEncoding encoding) {
        this.name = name;
        this.out = out;
        this.file = file;
        // The JDK's UTF-16 starts each piece with a byte order mark. A file has one.
        boolean marked = encoding.charset().equals(StandardCharsets.UTF_16);
        this.encoding = marked ? new TextEncoding(StandardCharsets.UTF_16BE, encoding.lenient()) : encoding;
        needsMark = marked && (file == null || !file.continuesFile() || FileFacts.size(file.path()) == 0);
        encoder = encoding.charset().equals(UTF_8) ? null : this.encoding.encoder();
    }

    void write(Utf8Buffer text) {
        if (file != null) {
            file.markFilled();
        }
        try {
            if (encoder == null) {
                text.writeTo(out);
            } else {
                encode(needsMark ? "\uFEFF" + text : text.toString(), encoder);
                needsMark = false;
            }
        } catch (IOException e) {
            throw SamovarException.io("write " + name, e);
        }
    }

    private void encode(String text, CharsetEncoder encoder) throws IOException {
        CharBuffer characters = CharBuffer.wrap(text.toCharArray());
        try {
            ByteBuffer bytes = encoder.encode(characters);
            Channels.newChannel(out).write(bytes);
            lines += lineFeeds(text);
        } catch (CharacterCodingException e) {
            int at = characters.position();
            throw encoding.writeFailure(
                    "'" + Character.toString(text.codePointAt(at)) + "' to " + name + ", line "
                            + (lines + lineFeeds(text.substring(0, at)) + 1),
                    e);
        }
    }

    private static int lineFeeds(String text) {
        int count = 0;
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            count++;
        }
        return count;
    }

    /** Gives the file handle back until the next write. */
    void rest() {
        try {
            if (file != null) {
                file.stream().close();
            }
        } catch (IOException e) {
            throw SamovarException.io("write " + name, e);
        }
    }

    /** Ends the content, and publishes nothing yet. */
    void finish() {
        try {
            if (!finished) {
                finished = true;
                out.close();
            }
        } catch (IOException e) {
            throw SamovarException.io("write " + name, e);
        }
    }

    @Override
    public void commit() {
        finish();
        if (file != null) {
            file.commit();
        }
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
