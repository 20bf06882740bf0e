package dev.samovar.plugins.spreadsheets;

import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.library.files.FileOperations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.ClientAnchor;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.FontUnderline;
import org.apache.poi.ss.usermodel.HorizontalAlignment;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.DateFormatConverter;
import org.apache.poi.ss.util.ImageUtils;

/** The fonts and colours of Excel output. */
record Looks(
        @Setting(value = "header_font_name", inject = "HEADER_FONT_NAME")
        String headerFont,

        @Setting(value = "header_font_size", byDefault = "10", expand = Expand.VARIABLES, inject = "HEADER_FONT_SIZE")
        int headerSize,

        @Setting(value = "header_font_bold", inject = "HEADER_FONT_BOLD")
        boolean bold,

        @Setting(value = "header_font_italic", inject = "HEADER_FONT_ITALIC")
        boolean italic,

        @Setting(value = "header_font_underline", inject = "HEADER_FONT_UNDERLINE")
        String underline,

        @Setting(value = "header_font_orientation", inject = "HEADER_FONT_ORIENTATION")
        String orientation,

        @Setting(value = "header_font_color", inject = "HEADER_FONT_COLOR")
        String headerColour,

        @Setting(value = "header_background_color", inject = "HEADER_BACKGROUND_COLOR")
        String headerBackground,

        @Setting(
                value = "header_row_height",
                byDefault = "255",
                expand = Expand.VARIABLES,
                inject = "HEADER_ROW_HEIGHT",
                help = "In twentieths of a point.")
        int headerHeight,

        @Setting(value = "header_alignment", byDefault = "left", inject = "HEADER_ALIGNMENT")
        String alignment,

        @Setting(
                value = "header_image",
                expand = Expand.VARIABLES,
                inject = "HEADER_IMAGE",
                help = "A PNG file to show above the header.")
        String image,

        @Setting(value = "row_font_name", inject = "ROW_FONT_NAME")
        String rowFont,

        @Setting(value = "row_font_size", byDefault = "10", expand = Expand.VARIABLES, inject = "ROW_FONT_SIZE")
        int rowSize,

        @Setting(value = "row_font_color", inject = "ROW_FONT_COLOR")
        String rowColour,

        @Setting(value = "row_background_color", inject = "ROW_BACKGROUND_COLOR")
        String rowBackground) {

    private static final int DEFAULT_HEIGHT = 255;
    private static final int PIXELS_IN_ROW = 17;

    /** Adds the image and sizes the header's row, whose number it returns. */
    int startSheet(Sheet sheet, int firstFreeRow, Environment environment) throws IOException {
        int row = firstFreeRow;
        if (!image.isEmpty()) {
            Path file = environment.files().resolve(image);
            FileOperations.requireFile(file);
            byte[] png = Files.readAllBytes(file);
            var size = ImageUtils.getImageDimension(new ByteArrayInputStream(png), Workbook.PICTURE_TYPE_PNG);
            ClientAnchor anchor = sheet.getWorkbook().getCreationHelper().createClientAnchor();
            anchor.setCol2(Math.max(1, Math.round(size.width / 64f)));
            anchor.setRow2(size.height / PIXELS_IN_ROW + 1);
            sheet.createDrawingPatriarch()
                    .createPicture(anchor, sheet.getWorkbook().addPicture(png, Workbook.PICTURE_TYPE_PNG));
            row = Math.max(row, anchor.getRow2());
        }
        if (headerHeight > 0 && headerHeight != DEFAULT_HEIGHT) {
            sheet.createRow(row).setHeight((short) headerHeight);
        }
        return row;
    }

    PoiSheet.Styles styles(Sheet sheet, List<SheetColumn> columns, List<ValueType> types, boolean templated) {
        Workbook workbook = sheet.getWorkbook();
        CellStyle title = titleStyle(workbook);
        Font font = font(workbook, rowFont, rowSize, rowColour);
        List<CellStyle> values = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            CellStyle style = templated ? sheet.getColumnStyle(i) : null;
            if (style == null || style.getIndex() == 0) {
                style = style(workbook, font, rowBackground);
                style.setDataFormat(workbook.createDataFormat()
                        .getFormat(format(types.get(i), columns.get(i).format())));
            }
            values.add(style);
        }
        return (column, use, cell, existed) -> use == PoiSheet.Use.TITLE ? title : values.get(column);
    }

    /** This step's formats are Java's masks. */
    private static String format(ValueType type, String mask) {
        if (type == ValueType.DATE) {
            return mask.isEmpty() ? "m/d/yy h:mm" : DateFormatConverter.convert(Locale.getDefault(), mask);
        }
        return !type.isNumeric()
                ? "General"
                : mask.isEmpty() ? "#,###.00" : mask.replace("E0", "E+0").replace('\'', '"');
    }

    private CellStyle titleStyle(Workbook workbook) {
        Font font = font(workbook, headerFont, headerSize, headerColour);
        font.setBold(bold);
        font.setItalic(italic);
        font.setUnderline(
                named(FontUnderline.class, underline).orElse(FontUnderline.NONE).getByteValue());
        CellStyle style = style(workbook, font, headerBackground);
        style.setAlignment(named(HorizontalAlignment.class, alignment).orElse(HorizontalAlignment.LEFT));
        style.setRotation((short)
                switch (orientation) {
                    case "minus_45" -> -45;
                    case "minus_90" -> -90;
                    case "plus_45" -> 45;
                    case "plus_90" -> 90;
                    case "stacked", "vertical" -> 255;
                    default -> 0;
                });
        return style;
    }

    private static Font font(Workbook workbook, String name, int size, String colour) {
        Font font = workbook.createFont();
        font.setFontName(
                switch (name) {
                    case "courier" -> "Courier New";
                    case "tahoma" -> "Tahoma";
                    case "times" -> "Times New Roman";
                    default -> "Arial";
                });
        font.setFontHeightInPoints((short) size);
        colour(colour).ifPresent(chosen -> font.setColor(chosen.getIndex()));
        return font;
    }

    private static CellStyle style(Workbook workbook, Font font, String background) {
        CellStyle style = workbook.createCellStyle();
        style.setFont(font);
        colour(background).ifPresent(chosen -> {
            style.setFillForegroundColor(chosen.getIndex());
            style.setFillPattern(FillPatternType.SOLID_FOREGROUND);
        });
        return style;
    }

    /** Both name the colours of Excel's palette, mostly alike. */
    private static Optional<IndexedColors> colour(String code) {
        return named(
                IndexedColors.class,
                switch (code) {
                    case "periwinklepct" -> "cornflower_blue";
                    case "ivory" -> "lemon_chiffon";
                    case "dark_purple" -> "orchid";
                    case "ocean_blue" -> "royal_blue";
                    case "ice_blue" -> "light_cornflower_blue";
                    case "turqoise" -> "turquoise";
                    case "very_light_yellow" -> "light_yellow";
                    default -> code.replace("pct", "_percent");
                });
    }

    private static <E extends Enum<E>> Optional<E> named(Class<E> type, String name) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
