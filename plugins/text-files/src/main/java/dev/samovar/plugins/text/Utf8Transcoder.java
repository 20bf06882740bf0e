package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;

/**
 * Gives a text in any encoding as UTF-8. It ends at the first undecodable byte, with a byte that is not UTF-8 either,
 * so that the scanner reports the line.
 */
final class Utf8Transcoder extends InputStream {
    private static final int SIZE = 1 << 15;

    private final InputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer raw = ByteBuffer.allocate(SIZE);
    private final CharBuffer text;
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean ended;

    Utf8Transcoder(InputStream in, CharsetDecoder decoder) {
        this.in = in;
        this.decoder = decoder;
        text = CharBuffer.allocate((int) Math.ceil(SIZE * decoder.maxCharsPerByte()));
    }

    @Override
    public int read() throws IOException {
        return fill() ? ready.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, start, count);
        return count;
    }

    private boolean fill() throws IOException {
        while (!ready.hasRemaining() && !ended) {
            byte[] more = in.readNBytes(raw.remaining());
            ended = more.length < raw.remaining();
            CoderResult result = decoder.decode(raw.put(more).flip(), text.clear(), ended);
            raw.compact();
            byte[] encoded = text.flip().toString().getBytes(UTF_8);
            if (result.isError()) {
                ended = true;
                encoded = Arrays.copyOf(encoded, encoded.length + 1);
                encoded[encoded.length - 1] = (byte) 0xFF;
            }
            ready = ByteBuffer.wrap(encoded);
        }
        return ready.hasRemaining();
    }
}
