package dev.samovar.api.setting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.XmlReader;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsTest {
    enum Mode {
        @Codes({"=", "EQ"})
        EQUAL,
        OTHER
    }

    record Item(
            @Setting("name") String name,
            @Setting(value = "length", byDefault = "-1") int length) {}

    @NoEffect(value = "buffer", because = "only tunes Kettle")
    record Example(
            @Setting(
                    value = {"file/name", "filename"},
                    expand = Expand.VARIABLES)
            String file,

            @Setting(value = "header", byDefault = "Y") boolean header,
            @Setting(value = "mode", byDefault = "OTHER") Mode mode,
            @Setting("fields/field") List<Item> items) {}

    private static Example bind(String xml) {
        return Settings.bind(
                Example.class, XmlReader.parse("<step>" + xml + "</step>"), new Variables(Map.of("DIR", "/in")));
    }

    @Test
    void anAbsentOrEmptyTagTakesKettlesDefault() {
        assertThat(bind("<header/>")).isEqualTo(new Example("", true, Mode.OTHER, List.of()));
    }

    @Test
    void bindsListsCodesAndOlderSpellings() {
        assertThat(
                        bind(
                                "<filename>${DIR}/a</filename><header>N</header><mode>eq</mode><buffer>50</buffer><fields><field><name>id</name></field></fields>"))
                .isEqualTo(new Example("/in/a", false, Mode.EQUAL, List.of(new Item("id", -1))));
    }

    @Test
    void refusesEveryUnreadSettingThatIsOn() {
        assertThatThrownBy(() -> bind("<zip>N</zip><split>Y</split><fields><field><pad>5</pad></field></fields>"))
                .hasMessage("Samovar does not support the settings <split>, <fields/field/pad>");
    }

    record Picky(
            @Setting("size") int size,
            @Setting("remote") boolean remote,

            @Setting(value = "engine", expand = Expand.VARIABLES)
            String engine) {
        Picky {
            if (size < 0) {
                throw SamovarException.invalid("size", "is negative");
            }
            if (!engine.isEmpty()) {
                throw SamovarException.unsupported("engine", "there is only one");
            }
            if (remote) {
                throw SamovarException.unsupported("remote", "run it here");
            }
        }
    }

    private static List<String> faults(String xml) {
        return Settings.inspect(Picky.class, XmlReader.parse("<step>" + xml + "</step>"), new Variables(), List.of())
                .problems()
                .stream()
                .map(problem -> problem.line() + " " + problem.failure().code() + " "
                        + problem.failure().setting())
                .toList();
    }

    @Test
    void noFaultHidesAnother() {
        assertThat(faults("<size>-2</size>\n<engine>spark</engine>\n<remote>Y</remote>\n<zip>Y</zip>"))
                .containsExactly(
                        "1 INVALID_SETTING size",
                        "2 UNSUPPORTED_SETTING engine",
                        "3 UNSUPPORTED_SETTING remote",
                        "4 UNSUPPORTED_SETTING zip");
        assertThat(faults("<size>ten</size><remote>Y</remote>"))
                .containsExactly("1 INVALID_SETTING size", "1 UNSUPPORTED_SETTING remote");
        assertThatThrownBy(() -> bind("<mode>LIKE</mode><split>Y</split>")).hasMessageContaining("<split>");
    }

    @Test
    void aValueThatIsNotKnownYetIsNotRefused() {
        assertThat(faults("<engine>${ENGINE}</engine>")).containsExactly("1 UNDEFINED_VARIABLE engine");
    }

    @Test
    void namesAValueThatMakesNoSense() {
        assertThatThrownBy(() -> bind("<mode>LIKE</mode>"))
                .hasMessage("The setting <mode> is 'LIKE', and must be one of =, OTHER");
        assertThatThrownBy(() -> bind("<fields><field><length>ten</length></field></fields>"))
                .hasMessageContaining("<length> is 'ten'");
    }
}
