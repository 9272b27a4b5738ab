package hvx.codegen.mir;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Target;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import org.junit.jupiter.api.Test;

class MirCheckerTest {
    private final MachineFunction function = new MachineFunction("f", Target.DEFAULT, null);
    private final MachineBlock entry = function.newBlock();
    private final Reg scalar = function.newReg(RegClass.SCALAR);
    private final Reg vector = function.newReg(RegClass.VECTOR);

    MirCheckerTest() {
        entry.add(Op.copy(scalar, Reg.physical(RegClass.SCALAR, 0)));
        entry.add(Op.undefined(vector));
        entry.leave(Op.of(Forms.JUMP_REGISTER, Reg.LR));
    }

    @Test
    void acceptsAndPrintsWellFormedCode() {
        entry.add(Op.of(
                HexagonOp.M2_maci.form(), new Arg.Tied(function.newReg(RegClass.SCALAR), scalar), scalar, scalar));
        assertThat(MirChecker.problems(function, MirChecker.Stage.SSA)).isEmpty();
        assertThat(function.toString()).contains("%r0 = r0", "%r4<%r0> += mpyi(%r0,%r0)", "jumpr r31");
    }

    @Test
    void findsASecondDefinition() {
        entry.add(Op.of(Forms.MOVE_IMMEDIATE, scalar, Arg.imm(1)));
        assertThat(MirChecker.problems(function, MirChecker.Stage.SSA)).containsExactly("'%r0 = #1' defines %r0 again");
    }

    @Test
    void findsWhatALaterStageForbids() {
        entry.add(Op.of(
                HexagonOp.M2_maci.form(), new Arg.Tied(function.newReg(RegClass.SCALAR), scalar), scalar, scalar));
        assertThat(MirChecker.problems(function, MirChecker.Stage.VIRTUAL))
                .containsExactly("'%r4<%r0> += mpyi(%r0,%r0)' needs one register for %r4<%r0>");
        assertThat(MirChecker.problems(function, MirChecker.Stage.PHYSICAL))
                .contains("'%r0 = r0' has a virtual register");
    }

    @Test
    void findsAWrongClass() {
        entry.add(Op.of(Forms.MOVE, function.newReg(RegClass.SCALAR), vector));
        assertThat(MirChecker.problems(function, MirChecker.Stage.SSA))
                .containsExactly("'%r4 = %v2' cannot take %v2 as Rs");
    }

    @Test
    void findsAnOffsetThatNoExtenderWidens() {
        entry.add(Op.of(Forms.store(Element.VECTOR).form(), scalar, Arg.imm(8), vector));
        assertThat(MirChecker.problems(function, MirChecker.Stage.SSA))
                .containsExactly("'vmem(%r0+#8) = %v2' has no room for #8");
    }

    @Test
    void findsAUseThatItsDefinitionDoesNotDominate() {
        MachineBlock side = function.newBlock();
        MachineBlock join = function.newBlock();
        Reg test = function.newReg(RegClass.PREDICATE);
        Reg late = function.newReg(RegClass.SCALAR);
        entry.add(Op.of(HexagonOp.C2_cmpeqi.form(), test, scalar, Arg.imm(0)));
        entry.branch(test, side, join);
        side.add(Op.copy(late, scalar));
        side.jump(join);
        join.leave(Op.of(Forms.JUMP_REGISTER, late));
        assertThat(MirChecker.problems(function, MirChecker.Stage.SSA))
                .containsExactly("%r6 is used where it may not be defined");
    }
}
