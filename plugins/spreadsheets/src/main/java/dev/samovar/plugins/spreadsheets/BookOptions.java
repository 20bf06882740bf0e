package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.OutputName;

/** What both of Kettle's workbook writers let the user choose. */
record BookOptions(
        @Setting(".") OutputName name,

        @Setting(value = "file/sheetname", byDefault = "Sheet1", expand = Expand.VARIABLES, inject = "SHEET_NAME")
        String sheet,

        @Setting(value = "header", inject = "HEADER_ENABLED,WRITE_HEADER")
        boolean header,

        @Setting(value = "footer", inject = "FOOTER_ENABLED,WRITE_FOOTER", help = "Repeats the header at the end.")
        boolean footer,

        @Setting(
                value = "add_to_result_filenames",
                byDefault = "Y",
                inject = "FILENAME_TO_RESULT,ADD_FILENAMES_TO_RESULT")
        boolean addToResult,

        @Setting(
                value = "file/do_not_open_newfile_init",
                inject = "DONT_OPEN_NEW_FILE,WAIT_FOR_FIRST_ROW",
                help = "Without rows, there is no file.")
        boolean waitsForRows,

        @Setting(value = "file/splitevery", inject = "SPLIT_EVERY,SPLIT_EVERY_DATA_ROWS")
        long splitEvery,

        @Setting(value = "file/autosizecolums", inject = "AUTOSIZE_COLUMNS,AUTO_SIZE_COLUMNS")
        boolean sizesColumns,

        @Setting(value = "file/protect_sheet", inject = "PROTECT,PROTECT_SHEET")
        boolean protects,

        @Setting(value = "file/password", expand = Expand.PASSWORD, inject = "PASSWORD")
        String password,

        @Setting(value = "template/enabled", inject = "TEMPLATE,USE_TEMPLATE_FOR_NEW_FILES")
        boolean usesTemplate,

        @Setting(value = "template/filename", expand = Expand.VARIABLES, inject = "TEMPLATE_FILENAME,TEMPLATE_FILE")
        String template) {

    void checkSheetName() {
        if (sheet.length() > 31
                || !sheet.matches("[^\\\\/?*\\[\\]:]+")
                || sheet.startsWith("'")
                || sheet.endsWith("'")) {
            throw SamovarException.invalid(
                    "sheetname", "is '" + sheet + "'. Excel allows 31 characters, and none of \\ / ? * [ ] :");
        }
    }
}
