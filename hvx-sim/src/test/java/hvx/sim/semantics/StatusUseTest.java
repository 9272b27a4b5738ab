package hvx.sim.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.isa.StatusUse;
import hvx.core.meaning.ValueKind;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.VectorDatum;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The code generator moves an instruction freely unless the table says that it uses USR, so the table must be right. */
class StatusUseTest {
    private static final int TRIALS = 1500;
    private static final int ROUND_UPWARD = 3 << 22;
    /** Halves of which the limits of the integer types, infinities and both kinds of NaN are made. */
    private static final int[] HALVES = {0, 0, 1, 2, 0x7fff, 0x8000, 0x8000, 0xffff, 0x7f80, 0x7ff0, 0x8080, 0x7f7f};

    private final Random random = new Random(11);

    @Test
    void theTableSaysThatAnExpressionSaturatesIfAndOnlyIfItCan() {
        List<Computation> expressions =
                Samples.all(128).filter(each -> each.meaning().isPresent()).toList();

        assertThat(expressions).hasSizeGreaterThan(1200);
        assertThat(expressions)
                .filteredOn(each -> each.op().statusUse()
                        != (each.meaning().orElseThrow().mayOverflow() ? StatusUse.SATURATES : StatusUse.NONE))
                .extracting(Computation::op)
                .isEmpty();
    }

    @Test
    void aMethodThatTouchesTheRegisterInARunIsMarked() {
        List<Computation> touching = Samples.all(128)
                .filter(each -> each.meaning().isEmpty() && !each.op().isVector())
                .filter(each -> observed(each) == StatusUse.FLOAT)
                .toList();

        assertThat(touching).hasSizeGreaterThan(40).allMatch(each -> each.op().statusUse() == StatusUse.FLOAT);
    }

    @Test
    void theRunsFindSaturationThatTheSyntaxDoesNotShow() {
        assertThat(List.of("S2_vcrotate", "S2_vcnegh", "A5_ACS", "S5_asrhub_rnd_sat"))
                .allMatch(name -> observed(Samples.named(name, 128)) == StatusUse.SATURATES);
    }

    private StatusUse observed(Computation meaning) {
        Status nearest = new Status();
        Status upward = new Status();
        upward.setUsr(ROUND_UPWARD);
        boolean rounds = false;
        for (int trial = 0; trial < TRIALS; trial++) {
            long[] operands = meaning.arguments().stream().mapToLong(this::draw).toArray();
            rounds |= apply(meaning, nearest, operands) != apply(meaning, upward, operands);
        }
        return rounds || nearest.usr() > Status.SATURATED
                ? StatusUse.FLOAT
                : nearest.usr() == 0 ? StatusUse.NONE : StatusUse.SATURATES;
    }

    private static long apply(Computation meaning, Status status, long[] operands) {
        long[] all = Arrays.copyOf(operands, OperationCode.SCALARS);
        return meaning.operation().apply(status, new VectorDatum[0], all[0], all[1], all[2], all[3]);
    }

    private long draw(ValueKind shape) {
        long bits = 0;
        for (int half = 0; half < 4; half++) {
            bits = bits << 16
                    | (random.nextInt(6) == 0 ? random.nextInt(1 << 16) : HALVES[random.nextInt(HALVES.length)]);
        }
        return shape == ValueKind.WORD ? (int) bits : bits;
    }
}
