package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.data.Field;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;

/** One column that a writer fills. Excel output has only a name and a format. */
@NoEffect(value = "type", because = "a field is written as the type that it has")
record SheetColumn(
        @Setting(value = "name", inject = "NAME") String field,
        @Setting(value = "format", inject = "FORMAT") String format,
        @Setting("title") String title,

        @Setting(value = "titleStyleCell", help = "A cell, such as A1, whose style the title takes.")
        String titleStyleCell,

        @Setting("styleCell") String styleCell,

        @Setting(value = "formula", help = "The field holds a formula. Otherwise text is always text.")
        boolean formula,

        @Setting("hyperlinkField") String linkField,
        @Setting("commentField") String commentField,
        @Setting("commentAuthorField") String authorField) {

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
