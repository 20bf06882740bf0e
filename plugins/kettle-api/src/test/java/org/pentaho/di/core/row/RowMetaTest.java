package org.pentaho.di.core.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import org.junit.jupiter.api.Test;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.value.ValueMetaInteger;
import org.pentaho.di.core.row.value.ValueMetaNumber;
import org.pentaho.di.core.row.value.ValueMetaString;

class RowMetaTest {
    @Test
    void carriesFormatsThereAndBack() {
        Schema schema =
                Schema.of(Field.of("price", ValueType.NUMBER).withSize(9, 2).withMask("0.00"));

        assertThat(RowMeta.schemaOf(RowMeta.of(schema).clone())).isEqualTo(schema);
    }

    @Test
    void renamesAFieldWhoseNameIsTaken() {
        RowMeta layout = new RowMeta();
        layout.addValueMeta(new ValueMetaString("a"));
        layout.addValueMeta(new ValueMetaInteger("A"));

        assertThat(layout.getFieldNames()).containsExactly("a", "A_1");
    }

    @Test
    void convertsByTheMaskOfTheMoment() throws Exception {
        ValueMetaInterface price = new ValueMetaNumber("price");
        assertThat(price.getString(2.5)).isEqualTo("2.5");

        price.setConversionMask("000.00");

        assertThat(price.getString(2.5)).isEqualTo("002.50");
    }

    @Test
    void failsToConvertWithKettlesOwnException() {
        assertThatThrownBy(() -> new ValueMetaString("count").getInteger("many"))
                .isInstanceOf(KettleValueException.class)
                .hasMessageContaining("many");
    }
}
