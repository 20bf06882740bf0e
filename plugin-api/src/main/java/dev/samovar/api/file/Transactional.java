package dev.samovar.api.file;

/** Work that counts only once it is committed. Closing it without a commit undoes it. */
public interface Transactional extends AutoCloseable {
    void commit();

    @Override
    void close();
}
