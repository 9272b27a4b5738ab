package hvx.codegen.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.mir.Bundle;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.MirChecker;
import hvx.codegen.mir.Op;
import hvx.core.isa.Operand;
import hvx.core.isa.PacketChecker;
import org.junit.jupiter.api.Test;

class RandomFunctionsTest {
    private static final int[][] ARGUMENTS = {{0, 1, 2, 3}, {15, -7, 100, 6}, {9, 4, -1, 1 << 20}};

    @Test
    void packetsAreLegalAndDoWhatTheMachineIrDid() {
        Backend backend = new Backend();
        for (int seed = 0; seed < 250; seed++) {
            check(seed, 1 + seed % 6, backend);
        }
    }

    @Test
    void branchesReachAcrossALargeFunction() {
        check(7, 300, new Backend());
    }

    @Test
    void equalInputGivesEqualCode() {
        assertThat(Compiled.of(RandomFunction.of(3, 30), new Backend()).toString())
                .isEqualTo(Compiled.of(RandomFunction.of(3, 30), new Backend()).toString());
    }

    static void check(int seed, int statements, Backend backend) {
        MachineFunction original = RandomFunction.of(seed, statements);
        assertThat(MirChecker.problems(original)).isEmpty();
        Compiled compiled = Compiled.of(RandomFunction.of(seed, statements), backend);
        for (Bundle bundle : compiled.bundles()) {
            assertThat(PacketChecker.check(bundle.packet(), original.target().cpu()))
                    .as("seed %d", seed)
                    .isEmpty();
            bundle.ops().forEach(RandomFunctionsTest::checkOperands);
        }
        for (int[] arguments : ARGUMENTS) {
            Replay.Outcome expected = new Replay(arguments).run(original);
            Replay.Outcome actual = new Replay(arguments).run(compiled.code());
            assertThat(actual.callsAndResults()).as("seed %d", seed).isEqualTo(expected.callsAndResults());
            assertThat(actual.written()).as("seed %d", seed).isEqualTo(expected.written());
            assertThat(expected.read().containsAll(actual.read()))
                    .as("no stray read, seed %d", seed)
                    .isTrue();
        }
    }

    private static void checkOperands(Op op) {
        for (Operand operand : op.form().operands()) {
            boolean isWidened = op.isExtended() && operand.field().extendable();
            if (!isWidened && !operand.accepts(op.instruction().value(operand))) {
                throw new AssertionError(operand.name() + " does not fit in " + op);
            }
        }
    }
}
