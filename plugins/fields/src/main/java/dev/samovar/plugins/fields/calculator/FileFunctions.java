package dev.samovar.plugins.fields.calculator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Checksum;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Calculator's functions on the file that a field names, and on XML. */
final class FileFunctions {
    private static final int ENCODING_SAMPLE = 4096;
    private static final int MAX_CONTENT = 1 << 30;

    private final Formula formula;

    @FunctionalInterface
    private interface Reading {
        Object read(InputStream in) throws IOException;
    }

    FileFunctions(Formula formula) {
        this.formula = formula;
    }

    Term bind() {
        return switch (formula.operation()) {
            case CRC32 -> formula.orElse(read(ValueType.INTEGER, in -> checksum(in, new CRC32())), 0L);
            case ADLER32 -> formula.orElse(read(ValueType.INTEGER, in -> checksum(in, new Adler32())), 0L);
            case MD5 -> read(ValueType.STRING, in -> digest(in, "MD5"));
            case SHA1 -> read(ValueType.STRING, in -> digest(in, "SHA-1"));
            case LOAD_FILE_CONTENT_BINARY -> read(ValueType.BINARY, this::content);
            case GET_FILE_ENCODING -> read(ValueType.STRING, FileFunctions::encoding);
            case CHECK_XML_FILE_WELL_FORMED -> {
                XMLInputFactory xml = xmlFactory();
                yield formula.orElse(read(ValueType.BOOLEAN, in -> isWellFormed(xml, in, null)), false);
            }
            case CHECK_XML_WELL_FORMED -> {
                XMLInputFactory xml = xmlFactory();
                yield formula.orElse(
                        formula.apply(
                                ValueType.BOOLEAN,
                                (in, row, out) -> out.appendBoolean(
                                        in[0].get(row) instanceof byte[] bytes
                                                ? isWellFormed(xml, new ByteArrayInputStream(bytes), null)
                                                : isWellFormed(xml, null, TextFunctions.text(in[0], row))),
                                formula.a()),
                        false);
            }
            default -> throw formula.unknownOperation();
        };
    }

    private Term read(ValueType type, Reading reading) {
        return formula.apply(
                type, (in, row, out) -> out.append(read(TextFunctions.text(in[0], row), reading)), formula.a());
    }

    private @Nullable Object read(String name, Reading reading) {
        Path file = formula.environment.files().resolve(name);
        // A list of files often names folders too, which have no content.
        if (Files.isDirectory(file)) {
            return null;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return reading.read(in);
        } catch (IOException e) {
            if (e instanceof NoSuchFileException && !formula.failIfNoFile) {
                return null;
            }
            throw SamovarException.io("read " + file, e);
        }
    }

    private byte[] content(InputStream in) throws IOException {
        byte[] content = in.readNBytes(MAX_CONTENT);
        if (in.read() >= 0) {
            throw new IOException("it is larger than the 1 GB that '" + formula.calculation.name() + "' can hold");
        }
        return content;
    }

    private static long checksum(InputStream in, Checksum checksum) throws IOException {
        in.transferTo(new CheckedOutputStream(OutputStream.nullOutputStream(), checksum));
        return checksum.getValue();
    }

    private static String digest(InputStream in, String algorithm) throws IOException {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    /** Kettle's guess: the byte order mark, or ASCII, or UTF-8, or else the default encoding. */
    private static String encoding(InputStream in) throws IOException {
        byte[] sample = in.readNBytes(ENCODING_SAMPLE);
        int mark = sample.length < 2 ? 0 : ByteBuffer.wrap(sample).getChar();
        if (mark == 0xFFFE || mark == 0xFEFF) {
            return mark == 0xFFFE ? "UTF-16LE" : "UTF-16BE";
        }
        if (Utf8.isAscii(sample, 0, sample.length)) {
            return "US-ASCII";
        }
        boolean utf8 = !UTF_8.newDecoder()
                .decode(ByteBuffer.wrap(sample), CharBuffer.allocate(sample.length), false)
                .isError();
        return (utf8 ? UTF_8 : FileAccess.charset("")).name();
    }

    private static XMLInputFactory xmlFactory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        return factory;
    }

    private static boolean isWellFormed(XMLInputFactory factory, @Nullable InputStream bytes, @Nullable String text) {
        try {
            XMLStreamReader reader = text == null
                    ? factory.createXMLStreamReader(bytes)
                    : factory.createXMLStreamReader(new StringReader(text));
            while (reader.hasNext()) {
                reader.next();
            }
            return true;
        } catch (XMLStreamException e) {
            return false;
        }
    }
}
