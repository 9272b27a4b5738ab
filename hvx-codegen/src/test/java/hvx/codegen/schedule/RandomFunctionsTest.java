package hvx.codegen.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.driver.Passes;
import hvx.codegen.mir.Bundle;
import hvx.codegen.mir.LoopPlan;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.PackedBlock;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.isa.Operand;
import hvx.core.packet.PacketChecker;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RandomFunctionsTest {
    private static final int[][] ARGUMENTS = {{0, 1, 2, 3}, {15, -7, 100, 6}, {9, 4, -1, 1 << 20}};

    /** Forwarding, jumps, and the spill code of each class. */
    private static final List<String> EXERCISED = List.of(
            "\\.cur",
            "\\.tmp",
            "= v\\d+\\.new",
            "= r\\d+\\.new",
            "p\\d\\.new",
            "jump[^]]*jump",
            ":endloop1",
            "if \\(!p\\d\\) memw",
            "memw\\(r29",
            "memd\\(r29",
            "vmem\\(r28",
            "r\\d+ = p\\d",
            "v\\d+ = vand\\(q");

    @Test
    void packetsAreLegalAndDoWhatTheMachineIrDid() {
        Passes passes = new Passes();
        StringBuilder code = new StringBuilder();
        List<LoopPlan> plans = new ArrayList<>();
        for (int seed = 0; seed < 200; seed++) {
            Compiled compiled = check(seed, 1 + seed % 6, passes);
            code.append(compiled);
            plans.addAll(
                    compiled.function().blocks().collect(MachineBlock::plan).select(Objects::nonNull));
        }
        assertThat(plans)
                .anyMatch(plan -> plan.stages() > 2)
                .anyMatch(plan -> plan.stages() == 2)
                .anyMatch(plan -> plan.copies() > 1);
        for (String exercised : EXERCISED) {
            assertThat(Pattern.compile(exercised).matcher(code).find())
                    .as(exercised)
                    .isTrue();
        }
    }

    @Test
    void replayNoticesAWrongRegister() {
        Compiled compiled = Compiled.of(RandomFunction.of(3, 4), new Passes());
        Reg one = Reg.physical(RegClass.VECTOR, 1);
        Reg other = Reg.physical(RegClass.VECTOR, 2);
        List<PackedBlock> broken = compiled.code().stream()
                .map(block -> new PackedBlock(
                        block.label(),
                        block.bundles().stream()
                                .map(bundle -> misread(bundle, one, other))
                                .toList(),
                        block.successors()))
                .toList();
        assertThat(new Replay(ARGUMENTS[1]).run(broken)).isNotEqualTo(new Replay(ARGUMENTS[1]).run(compiled.code()));
    }

    private static Bundle misread(Bundle bundle, Reg right, Reg wrong) {
        List<Op> ops = bundle.ops().stream()
                .map(op -> op.form().memory().isPresent()
                        ? op
                        : op.renamed(read -> read.equals(right) ? wrong : read, written -> written))
                .toList();
        return new Bundle(ops, bundle.endsLoop0(), bundle.endsLoop1());
    }

    @Test
    void branchesReachAcrossALargeFunction() {
        assertThat(check(7, 150, new Passes()).bundles()).anyMatch(bundle -> bundle.ops().stream()
                .anyMatch(
                        op -> op.isExtended() && (op.isLoopStart() || op.form().isBranch())));
    }

    @Test
    void equalInputGivesEqualCode() {
        assertThat(Compiled.of(RandomFunction.of(3, 30), new Passes()).toString())
                .isEqualTo(Compiled.of(RandomFunction.of(3, 30), new Passes()).toString());
    }

    static Compiled check(int seed, int statements, Passes passes) {
        MachineFunction original = RandomFunction.of(seed, statements);
        Compiled compiled = Compiled.of(RandomFunction.of(seed, statements), passes);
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
        return compiled;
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
