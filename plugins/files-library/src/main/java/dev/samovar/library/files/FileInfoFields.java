package dev.samovar.library.files;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.util.ArrayList;
import java.util.List;

/** The "additional output fields" of Kettle's readers. Each is added if it has a name. */
public record FileInfoFields(
        @Setting(value = "shortFileFieldName", expand = Expand.VARIABLES, inject = "FILE_SHORT_FILE_FIELDNAME")
        String shortName,

        @Setting(value = "extensionFieldName", expand = Expand.VARIABLES, inject = "FILE_EXTENSION_FIELDNAME")
        String extension,

        @Setting(value = "pathFieldName", expand = Expand.VARIABLES, inject = "FILE_PATH_FIELDNAME")
        String folder,

        @Setting(value = "sizeFieldName", expand = Expand.VARIABLES, inject = "FILE_SIZE_FIELDNAME")
        String size,

        @Setting(value = "hiddenFieldName", expand = Expand.VARIABLES, inject = "FILE_HIDDEN_FIELDNAME")
        String hidden,

        @Setting(
                value = "lastModificationTimeFieldName",
                expand = Expand.VARIABLES,
                inject = "FILE_LAST_MODIFICATION_FIELDNAME")
        String modified,

        @Setting(value = "uriNameFieldName", expand = Expand.VARIABLES, inject = "FILE_URI_FIELDNAME")
        String url,

        @Setting(value = "rootUriNameFieldName", expand = Expand.VARIABLES, inject = "FILE_ROOT_URI_FIELDNAME")
        String rootUrl) {

    /** The fields that have a name. Text file input declares the size as a String, and the others as an Integer. */
    public List<AddedField> fields(ValueType sizeType) {
        List<AddedField> fields = new ArrayList<>();
        if (!shortName.isBlank()) {
            fields.add(AddedField.text(shortName, 100, FileFacts::shortName));
        }
        if (!extension.isBlank()) {
            fields.add(AddedField.text(extension, 100, FileFacts::extension));
        }
        if (!folder.isBlank()) {
            fields.add(AddedField.text(folder, 100, FileFacts::folder));
        }
        if (!size.isBlank()) {
            fields.add(AddedField.ofFile(
                    Field.of(size, sizeType).withSize(9, sizeType.isText() ? -1 : 0),
                    sizeType.isText() ? path -> Long.toString(FileFacts.size(path)) : FileFacts::size));
        }
        if (!hidden.isBlank()) {
            fields.add(AddedField.ofFile(Field.of(hidden, ValueType.BOOLEAN), FileFacts::isHidden));
        }
        if (!modified.isBlank()) {
            fields.add(AddedField.ofFile(Field.of(modified, ValueType.DATE), FileFacts::modified));
        }
        if (!url.isBlank()) {
            fields.add(AddedField.text(url, 100, FileAccess::url));
        }
        if (!rootUrl.isBlank()) {
            fields.add(AddedField.text(rootUrl, 100, FileFacts::rootUrl));
        }
        return fields;
    }
}
