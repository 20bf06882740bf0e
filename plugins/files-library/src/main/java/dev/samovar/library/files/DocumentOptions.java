package dev.samovar.library.files;

import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Where a reader of JSON, XML, YAML, properties or whole files finds its documents, and what it adds to their rows. */
public record DocumentOptions(
        @Setting(".") FileList files,

        @Setting(
                value = {"IsInFields", "filefield"},
                inject = "SOURCE_IN_FIELD")
        boolean inField,

        @Setting(
                value = {"valueField", "XmlField", "YamlField", "DynamicFilenameField", "filename_Field"},
                inject = "SOURCE_FIELD_NAME")
        String field,

        @Setting(value = "IsAFile", inject = "SOURCE_FIELD_IS_FILENAME")
        boolean fieldNamesFile,

        @Setting(value = "readurl", inject = "READ_SOURCE_AS_URL")
        boolean fieldNamesUrl,

        @Setting(value = "IsIgnoreEmptyFile", inject = "IGNORE_EMPTY_FILE")
        boolean skipsEmptyFiles,

        @Setting(value = "doNotFailIfNoFile", inject = "DO_NOT_FAIL_IF_NO_FILE")
        boolean needsNoFile,

        @Setting(
                value = {"addresultfile", "isaddresult"},
                inject = "ADD_RESULT_FILE")
        boolean addToResult,

        @Setting(value = "include", inject = "FILE_NAME_OUTPUT")
        boolean includeFileName,

        @Setting(value = "include_field", expand = Expand.VARIABLES, inject = "FILE_NAME_FIELDNAME")
        String fileNameField,

        @Setting(value = "rownum", inject = "ROW_NUMBER_OUTPUT")
        boolean includeRowNumber,

        @Setting(value = "rownum_field", expand = Expand.VARIABLES, inject = "ROW_NUMBER_FIELDNAME")
        String rowNumberField,

        @Setting(value = "limit", inject = "ROW_LIMIT") long limit,
        @Setting(".") FileInfoFields fileInfo) {

    /** The fields after the document's own. {@code between} stand after the row number. */
    public List<AddedField> addedFields(List<AddedField> between) {
        List<AddedField> added = new ArrayList<>();
        if (includeFileName && !fileNameField.isEmpty()) {
            added.add(AddedField.text(fileNameField, 250, Path::toString));
        }
        if (includeRowNumber && !rowNumberField.isEmpty()) {
            added.add(AddedField.rowNumber(rowNumberField));
        }
        added.addAll(between);
        added.addAll(fileInfo.fields(ValueType.INTEGER));
        return added;
    }
}
