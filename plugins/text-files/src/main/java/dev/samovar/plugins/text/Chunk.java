package dev.samovar.plugins.text;

import dev.samovar.api.convert.Utf8Buffer;
import java.util.List;

/**
 * A run of whole lines in UTF-8, not yet validated. Nobody changes the bytes.
 *
 * @param last whether the file ends here, so that an open row will not be continued
 */
record Chunk(byte[] bytes, int start, int end, boolean last) {
    int length() {
        return end - start;
    }

    Chunk from(int position) {
        return new Chunk(bytes, position, end, last);
    }

    static Chunk join(List<Chunk> chunks) {
        Utf8Buffer all = new Utf8Buffer(chunks.stream().mapToInt(Chunk::length).sum());
        for (Chunk chunk : chunks) {
            all.append(chunk.bytes, chunk.start, chunk.end);
        }
        return new Chunk(all.bytes(), 0, all.size(), chunks.get(chunks.size() - 1).last);
    }
}
