package dev.samovar.plugins.strings;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FieldSplitterTest {
    private static final String TWO = """
                <splitfield>s</splitfield><fields><field><name>a</name></field><field><name>b</name>
                <ifnull>?</ifnull><trimtype>both</trimtype></field></fields>
                """;

    @Test
    void keepsEnclosedDelimitersAndTheOrderOfFields() {
        var rows = StepRunner.of(FieldSplitter.class)
                .settings(TWO + "<delimiter>,</delimiter><enclosure>'</enclosure>")
                .input(Rows.of("x:Integer", "s:String", "y:Integer")
                        .add(1, "'a,b', c", 2)
                        .add(3, "'open,end", 4))
                .run()
                .output();
        assertThat(rows.values()).containsExactly(row(1, "'a,b'", "c", 2), row(3, "'open,end", "?", 4));
    }

    @Test
    void picksPiecesById() {
        var rows = StepRunner.of(FieldSplitter.class)
                .settings("""
                <splitfield>s</splitfield><delimiter>,</delimiter><fields><field><name>w</name><id>w=</id>
                <idrem>Y</idrem><type>Integer</type></field></fields>
                """)
                .input(Rows.of("s:String").add("h=1,w=2").add((Object) null))
                .run()
                .output();
        assertThat(rows.column("w")).containsExactly(2L, null);
    }

    @Test
    void splitsBytesAsItSplitsStrings() {
        Random random = new Random(1);
        Rows strings = Rows.of("s:String");
        ColumnBuilder bytes = new ColumnBuilder(ValueType.STRING, 1);
        for (int i = 0; i < 2000; i++) {
            String text = i % 50 == 0
                    ? null
                    : random.ints(random.nextInt(9), 0, 5)
                            .mapToObj(at -> "--é a".substring(at, at + 1))
                            .collect(Collectors.joining());
            strings.add(text);
            bytes.appendAsUtf8(text);
        }
        var runner = StepRunner.of(FieldSplitter.class).settings(TWO + "<delimiter>--</delimiter>");
        runner.batchSize(2);
        var expected = runner.input(strings).run().output().values();
        assertThat(runner.input(Rows.of("s:String").addAll(Batch.of(strings.schema(), 2000, bytes.build())))
                        .run()
                        .output()
                        .values())
                .isEqualTo(expected);
    }
}
