package dev.samovar.plugins.spreadsheets;

import static dev.samovar.api.testkit.Rows.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.step.StepDefinition;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkbookTest {
    private static final Date DAY = Date.from(Instant.parse("2024-02-29T13:05:01.250Z"));
    private static final Rows ROWS = Rows.of("id:Integer", "text:String", "day:Date", "ok:Boolean")
            .add(1, "=1+1", DAY, true)
            .add(Long.MAX_VALUE, " <é>\r\n\u0001_x0041_ ", null, false);
    private static final String FIELDS = """
            <header>Y</header><fields><field><name>id</name><type>Integer</type></field><field><name>text</name></field>
            <field><name>day</name><type>Date</type></field><field><name>ok</name><type>Boolean</type></field></fields>""";

    @TempDir
    Path folder;

    private void write(Class<? extends StepDefinition> step, String extension, String file, String settings) {
        StepRunner.of(step)
                .folder(folder)
                .settings("<header>Y</header><file><name>book</name><extention>" + extension + "</extention>" + file
                        + "</file>" + settings)
                .input(ROWS)
                .run();
    }

    private StepRunner reading(String name, String settings) {
        return StepRunner.of(ExcelInput.class)
                .folder(folder)
                .settings(settings + FIELDS + "<file><name>" + name + "</name></file>");
    }

    @Test
    void everyWayOfWritingReadsBackTheSame() throws IOException {
        for (String extension : List.of("xlsx", "xls")) {
            for (String sized : List.of("N", "Y")) {
                write(
                        ExcelWriter.class,
                        extension,
                        "<if_file_exists>new</if_file_exists><autosizecolums>" + sized + "</autosizecolums>",
                        "");

                assertThat(reading("book." + extension, "").run().output().values())
                        .isEqualTo(ROWS.values());
                try (Workbook book = WorkbookFactory.create(
                        folder.resolve("book." + extension).toFile(), null, true)) {
                    assertThat(book.getSheetAt(0).getRow(1).getCell(1).getCellType())
                            .isEqualTo(CellType.STRING);
                    assertThat(book.getSheetAt(0).getRow(1).getCell(2).getDateCellValue())
                            .isEqualTo(DAY);
                }
            }
        }
    }

    @Test
    void bothWritersAppendUnderOneHeader() {
        for (int run = 0; run < 2; run++) {
            write(ExcelWriter.class, "xlsx", "", "<appendLines>Y</appendLines><appendOmitHeader>Y</appendOmitHeader>");
            write(
                    ExcelOutput.class,
                    "xls",
                    "",
                    "<append>Y</append><custom><header_font_color>grey_25pct</header_font_color></custom>");
        }

        assertThat(reading("book.xlsx", "").run().output().column("ok")).containsExactly(true, false, true, false);
        assertThat(reading("book.xls", "").run().output().column("day")).containsExactly(DAY, null, DAY, null);
    }

    @Test
    void writesFormulasLinksAndComments() throws IOException {
        StepRunner.of(ExcelWriter.class)
                .folder(folder)
                .input(Rows.of("f:String", "url:String").add("1+2", "https://example.org/"))
                .settings("""
                <file><name>book</name><extention>xlsx</extention></file><startingCell>B2</startingCell><fields><field><name>f</name>
                <formula>Y</formula><hyperlinkField>url</hyperlinkField><commentField>url</commentField></field></fields>""")
                .run();

        try (Workbook book = WorkbookFactory.create(folder.resolve("book.xlsx").toFile(), null, true)) {
            var cell = book.getSheetAt(0).getRow(1).getCell(1);
            assertThat(cell.getNumericCellValue()).isEqualTo(3.0);
            assertThat(cell.getHyperlink().getAddress())
                    .isEqualTo(cell.getCellComment().getString().getString());
        }
    }

    @Test
    void namesAMismatch() {
        write(ExcelWriter.class, "xlsx", "", "<startingCell>A3</startingCell>");

        assertThatThrownBy(reading("book.xlsx", "")::run).hasMessageContainingAll("row 3", "Set the start row to 2");
        assertThatThrownBy(reading("book.xlsx", "<sheets><sheet><name>Other</name></sheet></sheets>")::run)
                .hasMessageContaining("Its sheets are: Sheet1");
    }

    private void writeOds(String rows, int padding) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("book.ods")))) {
            zip.putNextEntry(new ZipEntry("content.xml"));
            zip.write("<d><table name='S'>".getBytes(UTF_8));
            for (int i = 0; i < padding; i++) {
                zip.write(" ".repeat(1 << 20).getBytes(UTF_8));
            }
            zip.write((rows + "</table></d>").getBytes(UTF_8));
        }
    }

    @Test
    void readsOpenDocumentAndRefusesAFraction() throws IOException {
        writeOds("""
                <table-row/><table-row number-rows-repeated='2'><table-cell value-type='float' value='7'/>
                <table-cell value-type='string'><annotation><p>no</p></annotation><p>a<s c='2'/>b</p><p>c</p></table-cell>
                <table-cell value-type='date' date-value='2024-02-29T13:05:01.25'/><table-cell number-columns-repeated='1000'/></table-row>
                <table-row><table-cell value-type='float' value='12.9'/></table-row><table-row number-rows-repeated='1048000'/>""", 0);

        assertThat(reading("book.ods", "<limit>2</limit>").run().output().values())
                .hasSize(2)
                .containsOnly(row(7, "a  b\nc", DAY, null));
        assertThatThrownBy(reading("book.ods", "")::run).hasMessageContainingAll("sheet 'S', row 4", "12.9");
    }

    @Test
    void boundsTheExpansionOfAWorkbook() throws IOException {
        writeOds("", 70);

        assertThatThrownBy(reading("book.ods", "")::run).hasMessageContaining("200 times its size");
    }
}
