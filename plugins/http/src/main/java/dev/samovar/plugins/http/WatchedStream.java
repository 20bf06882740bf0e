package dev.samovar.plugins.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The body of a response, which is cut off when the server stays silent: the JDK's time-out ends with the headers. */
final class WatchedStream extends java.io.FilterInputStream {
    private static final long NOT_WAITING = Long.MIN_VALUE;

    private final Duration timeout;
    private volatile long waitingSince = NOT_WAITING;
    private volatile boolean closed;
    private volatile boolean timedOut;

    WatchedStream(InputStream body, Duration timeout) {
        super(body);
        this.timeout = timeout;
        watchLater();
    }

    private void watchLater() {
        CompletableFuture.delayedExecutor(Math.min(250, timeout.toMillis()), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(this::watch);
    }

    private void watch() {
        long since = waitingSince;
        if (since != NOT_WAITING && System.nanoTime() - since > timeout.toNanos()) {
            timedOut = true;
            try {
                close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        } else if (!closed) {
            watchLater();
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
        waitingSince = System.nanoTime();
        int read = -1;
        try {
            read = in.read(into, start, length);
        } catch (IOException e) {
            if (!timedOut) {
                throw new IOException("the response broke off", e);
            }
        } finally {
            waitingSince = NOT_WAITING;
        }
        if (timedOut) {
            throw new java.net.http.HttpTimeoutException(
                    "the response timed out after " + timeout.toMillis() + " ms of silence");
        }
        return read;
    }

    @Override
    public void close() throws IOException {
        closed = true;
        in.close();
    }
}
