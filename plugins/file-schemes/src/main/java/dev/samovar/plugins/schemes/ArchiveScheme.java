package dev.samovar.plugins.schemes;

import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Extension;
import dev.samovar.api.run.FileScheme;
import dev.samovar.api.run.Lifetime;
import dev.samovar.library.files.store.Locations;
import dev.samovar.library.files.store.StoreFileSystem;
import java.nio.file.Path;
import java.util.Locale;

/** File names such as {@code zip:/data/in.zip!/orders.csv} and {@code gz:/data/orders.csv.gz}. They can be nested. */
@Extension(
        point = FileScheme.POINT,
        ids = {"zip", "jar", "gz"})
public final class ArchiveScheme implements FileScheme {
    @Override
    public Path resolve(String url, Environment environment) {
        int colon = url.indexOf(':');
        String scheme = url.substring(0, colon).toLowerCase(Locale.ROOT);
        int mark = url.lastIndexOf('!');
        Path outer = environment.files().resolve(url.substring(colon + 1, mark < 0 ? url.length() : mark));
        String prefix = scheme + ":" + FileAccess.url(outer) + "!";
        StoreFileSystem archive = environment.shared(
                Lifetime.STEP,
                prefix,
                StoreFileSystem.class,
                () -> new StoreFileSystem(prefix, scheme.equals("gz") ? new GzipStore(outer) : new ZipStore(outer)));
        // A gzip file has one thing in it, which a step that wants a file should get.
        String whole = scheme.equals("gz") ? GzipStore.contentName(outer) : "";
        return archive.getPath("/"
                        + (mark < 0
                                ? whole
                                : Locations.decode(url.substring(mark + 1)).replace('\\', '/')))
                .normalize();
    }
}
