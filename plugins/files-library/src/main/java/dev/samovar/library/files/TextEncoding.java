package dev.samovar.library.files;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/**
 * The encoding that a step is set to. Bytes and characters that do not fit it are errors.
 *
 * @param lenient whether they are replaced instead, as in Kettle
 */
public record TextEncoding(Charset charset, boolean lenient) {

    /** A stream after its byte order mark, with the encoding that the mark names, or else the configured one. */
    public record Opened(InputStream bytes, TextEncoding encoding) {}

    public static TextEncoding of(String name, Environment environment) {
        return new TextEncoding(
                FileAccess.charset(name), environment.variables().isLenient());
    }

    public Opened open(InputStream in) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(in, 3);
        byte[] start = stream.readNBytes(3);
        String mark = new String(start, StandardCharsets.ISO_8859_1);
        Charset marked = charset;
        int length = 0;
        if (mark.equals("\u00EF\u00BB\u00BF")) {
            marked = StandardCharsets.UTF_8;
            length = 3;
        } else if (mark.startsWith("\u00FE\u00FF")) {
            marked = StandardCharsets.UTF_16BE;
            length = 2;
        } else if (mark.startsWith("\u00FF\u00FE") && !charset.name().contains("UTF-32")) {
            marked = StandardCharsets.UTF_16LE;
            length = 2;
        }
        stream.unread(start, length, start.length - length);
        return new Opened(stream, new TextEncoding(marked, lenient));
    }

    public CharsetDecoder decoder() {
        return charset.newDecoder().onMalformedInput(action()).onUnmappableCharacter(action());
    }

    public CharsetEncoder encoder() {
        return charset.newEncoder().onMalformedInput(action()).onUnmappableCharacter(action());
    }

    private CodingErrorAction action() {
        return lenient ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
    }

    public Reader reader(InputStream in) throws IOException {
        Opened opened = open(in);
        return new InputStreamReader(opened.bytes(), opened.encoding().decoder());
    }

    public Writer writer(OutputStream out) {
        return new java.io.BufferedWriter(new OutputStreamWriter(out, encoder()), 1 << 15);
    }

    public String decode(byte[] bytes) throws IOException {
        Opened opened = open(new java.io.ByteArrayInputStream(bytes));
        return opened.encoding()
                .decoder()
                .decode(java.nio.ByteBuffer.wrap(opened.bytes().readAllBytes()))
                .toString();
    }

    /** Explains a failure to read, and names the encoding if that is the cause. */
    public SamovarException readFailure(String place, IOException cause) {
        return cause instanceof CharacterCodingException
                ? undecodable().at(place)
                : SamovarException.io("read " + place, cause);
    }

    public SamovarException undecodable() {
        return new SamovarException(
                ErrorCode.MALFORMED_FILE,
                "The text is not valid " + charset.name() + ". Set the encoding that the file was saved in");
    }

    /** Explains a failure to write, and names the encoding if that is the cause. */
    public SamovarException writeFailure(String place, IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return new SamovarException(
                    ErrorCode.CONVERSION,
                    "Cannot write " + place + ": the text has a character that " + charset.name()
                            + " lacks. Choose another encoding, such as UTF-8",
                    cause);
        }
        return SamovarException.io("write " + place, cause);
    }
}
