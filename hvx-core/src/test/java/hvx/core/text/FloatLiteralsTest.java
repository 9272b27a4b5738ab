package hvx.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Constant;
import hvx.core.ir.Type;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatLiteralsTest {
    @ParameterizedTest
    @CsvSource({
        "HALF, 1.0, 3C00, 0xH3C00",
        "HALF, -65504.0, FBFF, 0xHFBFF",
        "HALF, 0x3E70000000000000, 0001, 0xH0001",
        "BFLOAT, 1.5, 3FC0, 0xR3FC0",
        "FLOAT, -0.0, 80000000, -0.000000e+00",
        "FLOAT, 0x36A0000000000000, 00000001, 0x36A0000000000000",
        "FLOAT, 0x7FF0000020000000, 7F800001, 0x7FF0000020000000",
        "FLOAT, 0xFFF0000000000000, FF800000, 0xFFF0000000000000",
        "DOUBLE, 1.0e+100, 54B249AD2594C37D, 1.000000e+100",
        "DOUBLE, 0.1, 3FB999999999999A, 1.000000e-01",
    })
    void readsAndSpells(Type.Floating type, String text, String bits, String spelling) {
        Constant.Floating value = new Constant.Floating(type, Long.parseUnsignedLong(bits, 16));

        assertThat(FloatLiterals.parse(type, text)).contains(value);
        assertThat(FloatLiterals.spell(value)).isEqualTo(spelling);
    }

    @ParameterizedTest
    @CsvSource({"HALF, 65536.0", "HALF, 0x3E60000000000000", "FLOAT, 0x7FF0000000000001", "FLOAT, 0xH3C00", "DOUBLE, 1"
    })
    void refusesWhatTheTypeCannotHold(Type.Floating type, String text) {
        assertThat(FloatLiterals.parse(type, text)).isEmpty();
    }

    @Test
    void anyFloatKeepsItsBits() {
        new Random(1).ints(5000).forEach(bits -> {
            Constant.Floating value = new Constant.Floating(Type.Floating.FLOAT, Integer.toUnsignedLong(bits));
            assertThat(FloatLiterals.parse(value.type(), FloatLiterals.spell(value)))
                    .contains(value);
        });
    }
}
