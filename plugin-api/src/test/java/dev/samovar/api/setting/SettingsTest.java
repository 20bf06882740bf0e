package dev.samovar.api.setting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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

    @Test
    void namesAValueThatMakesNoSense() {
        assertThatThrownBy(() -> bind("<mode>LIKE</mode>"))
                .hasMessage("The setting <mode> is 'LIKE', and must be one of =, OTHER");
        assertThatThrownBy(() -> bind("<fields><field><length>ten</length></field></fields>"))
                .hasMessageContaining("<length> is 'ten'");
    }
}
