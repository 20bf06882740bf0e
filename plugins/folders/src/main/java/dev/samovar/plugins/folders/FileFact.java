package dev.samovar.plugins.folders;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.file.FileAccess;
import dev.samovar.library.files.FileFacts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A column of a listing of files. */
record FileFact(Field field, Function<Path, @Nullable Object> value) {
    static final FileFact FOLDER = text("path", FileFacts::folder);
    static final FileFact HIDDEN = flag("ishidden", FileFacts::isHidden);
    static final FileFact READABLE = flag("isreadable", Files::isReadable);
    static final FileFact WRITABLE = flag("iswriteable", Files::isWritable);
    static final FileFact MODIFIED = new FileFact(Field.of("lastmodifiedtime", ValueType.DATE), FileFacts::modified);
    static final FileFact URL = new FileFact(Field.of("uri", ValueType.STRING), FileAccess::url);
    static final FileFact ROOT_URL = new FileFact(Field.of("rooturi", ValueType.STRING), FileFacts::rootUrl);

    static FileFact text(String name, Function<Path, @Nullable Object> value) {
        return new FileFact(Field.of(name, ValueType.STRING).withSize(500, -1), value);
    }

    static FileFact flag(String name, Predicate<Path> value) {
        return new FileFact(Field.of(name, ValueType.BOOLEAN), value::test);
    }
}
