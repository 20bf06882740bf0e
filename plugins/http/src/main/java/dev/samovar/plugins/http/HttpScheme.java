package dev.samovar.plugins.http;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Extension;
import dev.samovar.api.run.FileScheme;
import dev.samovar.library.files.store.Locations;
import dev.samovar.library.files.store.Store;
import dev.samovar.library.files.store.StoreFileSystem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** File names that are web addresses. They can only be read. */
@Extension(
        point = FileScheme.POINT,
        ids = {"http", "https"})
public final class HttpScheme implements FileScheme {
    @Override
    public Path resolve(String text, Environment environment) {
        Locations.Url url = Locations.parse(text, environment.variables());
        Duration timeout = Locations.timeout(0, environment.variables());
        WebClient client = new WebClient(
                new WebClient.Route("", 0, Locations.connectTimeout(timeout), "", ""), timeout, environment);
        // Each address is a file system of its own, so that its query reaches the server and no message.
        return new StoreFileSystem(url.origin(), new Resource(client, url))
                .getPath("/" + Locations.decode(url.rest().replaceFirst("(?s)[?#].*", "")));
    }

    private record Resource(WebClient client, Locations.Url url) implements Store {
        @Override
        public @Nullable Entry stat(String path) throws IOException {
            try (WebClient.Response response = client.send(WebClient.Request.of("HEAD", url, List.of()))) {
                if (response.status() == 404 || response.status() == 410) {
                    return null;
                }
                // A server that refuses HEAD may still answer GET. A size of 0 would pass for an empty file.
                long size = response.status() < 300
                        ? response.headers().firstValueAsLong("Content-Length").orElse(-1)
                        : -1;
                return new Entry(
                        "",
                        false,
                        size,
                        response.headers()
                                .firstValue("Last-Modified")
                                .map(Resource::time)
                                .orElse(0L));
            }
        }

        private static long time(String header) {
            try {
                return ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME)
                        .toInstant()
                        .toEpochMilli();
            } catch (java.time.format.DateTimeParseException e) {
                return 0;
            }
        }

        @Override
        public List<Entry> list(String folder) throws IOException {
            throw new NotDirectoryException(url.toString());
        }

        @Override
        public InputStream read(String path) throws IOException {
            return client.send(WebClient.Request.of("GET", url, List.of())).successfulBody(url);
        }
    }
}
