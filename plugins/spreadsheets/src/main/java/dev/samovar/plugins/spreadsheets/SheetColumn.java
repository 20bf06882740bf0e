package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.data.Field;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;

/** One column that a writer fills. Excel output has only a name and a format. */
@NoEffect(value = "type", inject = "TYPE", because = "a field is written as the type that it has")
record SheetColumn(
        @Setting(value = "name", inject = "NAME") String field,
        @Setting(value = "format", inject = "FORMAT") String format,
        @Setting(value = "title", inject = "TITLE") String title,

        @Setting(
                value = "titleStyleCell",
                help = "A cell, such as A1, whose style the title takes.",
                inject = "HEADERFOOTER_STYLE_FROM_CELL")
        String titleStyleCell,

        @Setting(value = "styleCell", inject = "STYLE_FROM_CELL")
        String styleCell,

        @Setting(
                value = "formula",
                help = "The field holds a formula. Otherwise text is always text.",
                inject = "CONTAINS_FORMULA")
        boolean formula,

        @Setting(value = "hyperlinkField", inject = "HYPERLINK")
        String linkField,

        @Setting(value = "commentField", inject = "CELL_COMMENT")
        String commentField,

        @Setting(value = "commentAuthorField", inject = "CELL_COMMENT_AUTHOR")
        String authorField) {

    static SheetColumn of(Field field) {
        return new SheetColumn(field.name(), "", "", "", "", false, "", "", "");
    }

    String heading() {
        return title.isEmpty() ? field : title;
    }

    boolean isPlain() {
        return !formula && (titleStyleCell + styleCell + linkField + commentField).isEmpty();
    }
}
