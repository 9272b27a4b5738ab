package hvx.sim.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Type;
import hvx.sim.interpreter.value.FloatBits;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatBitsTest {
    @ParameterizedTest
    @CsvSource({"HALF, 0x7c00", "BFLOAT, 0x7f80"})
    void everyValueSurvivesAndEveryTieGoesToEven(Type.Floating type, long infinity) {
        assertThat(LongStream.range(0, infinity - 1).filter(bits -> {
                    double value = FloatBits.decode(type, bits);
                    double tie = (value + FloatBits.decode(type, bits + 1)) / 2;
                    return FloatBits.encode(type, value) != bits
                            || FloatBits.encode(type, -value) != (bits | 0x8000)
                            || FloatBits.encode(type, Math.nextDown(tie)) != bits
                            || FloatBits.encode(type, Math.nextUp(tie)) != bits + 1
                            || FloatBits.encode(type, tie) != bits + bits % 2;
                }))
                .isEmpty();
        assertThat(FloatBits.encode(type, 1e300)).isEqualTo(infinity);
        assertThat(FloatBits.encode(type, Double.POSITIVE_INFINITY)).isEqualTo(infinity);
    }
}
