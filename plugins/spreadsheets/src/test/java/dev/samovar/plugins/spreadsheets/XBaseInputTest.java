package dev.samovar.plugins.spreadsheets;

import static dev.samovar.api.testkit.Rows.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.linuxense.javadbf.DBFDataType;
import com.linuxense.javadbf.DBFField;
import com.linuxense.javadbf.DBFWriter;
import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XBaseInputTest {
    @Test
    void takesItsFieldsFromTheTable(@TempDir Path folder) throws IOException {
        try (DBFWriter table = new DBFWriter(Files.newOutputStream(folder.resolve("t.dbf")), ISO_8859_1)) {
            table.setFields(new DBFField[] {
                new DBFField("NAME", DBFDataType.CHARACTER, 8), new DBFField("PRICE", DBFDataType.NUMERIC, 6, 2)
            });
            table.addRecord(new Object[] {"Thé", 2.5});
        }

        var outcome = StepRunner.of(XBaseInput.class)
                .folder(folder)
                .settings("<file_dbf>t.dbf</file_dbf><add_rownr>Y</add_rownr><field_rownr>n</field_rownr>")
                .run();

        assertThat(outcome.output().schema().names()).containsExactly("NAME", "PRICE", "n");
        assertThat(outcome.output().values()).containsExactly(row("Thé", 2.5, 1));
    }
}
