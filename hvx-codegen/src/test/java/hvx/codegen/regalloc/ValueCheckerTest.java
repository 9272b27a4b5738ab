package hvx.codegen.regalloc;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.api.Target;
import hvx.core.isa.HexagonOp;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each test breaks what a real pass made of a loop whose phis swap two values and note that it went round. */
class ValueCheckerTest {
    private static final Reg R0 = Reg.physical(RegClass.SCALAR, 0);

    private final MachineFunction function = new MachineFunction("f", Target.DEFAULT, null);
    private final MachineBlock entry = function.newBlock();
    private final MachineBlock loop = function.newBlock();
    private final MachineBlock exit = function.newBlock();
    private final Reg wentRound = scalar();

    ValueCheckerTest() {
        Reg argument = scalar();
        Reg one = scalar();
        Reg other = scalar();
        Reg test = function.newReg(RegClass.PREDICATE);
        Reg vector = function.newReg(RegClass.VECTOR);
        entry.add(Op.copy(argument, R0));
        entry.add(Op.load(vector, argument, Arg.imm(0)));
        entry.jump(loop);
        loop.phis().add(new Phi(wentRound).add(entry, Arg.imm(0)).add(loop, Arg.imm(1)));
        loop.phis().add(new Phi(one).add(entry, argument).add(loop, other));
        loop.phis().add(new Phi(other).add(entry, Arg.imm(7)).add(loop, one));
        loop.add(Op.of(Forms.CALL, new Arg.Symbol("g", 0, "")));
        loop.add(Op.of(HexagonOp.C2_cmpgt.form(), test, one, other));
        loop.branch(test, loop, exit);
        exit.add(Op.store(argument, Arg.imm(1), vector));
        exit.add(Op.copy(R0, wentRound));
        exit.leave(Op.of(Forms.JUMP_REGISTER, Reg.LR).withImplicit(List.of(R0), List.of()));
    }

    @Test
    void acceptsBothPasses() {
        assertThat(withoutPhis().problems()).isEmpty();
        assertThat(allocated().problems()).isEmpty();
    }

    @Test
    void findsALostCopy() {
        ValueChecker checker = withoutPhis();
        Reg next = loop.ops().detect(op -> op.is(Forms.MOVE_IMMEDIATE)).defs().get(0);
        exit.ops().replaceAll(op -> op.isCopy() ? Op.copy(R0, next) : op);
        assertThat(checker.problems()).singleElement().asString().endsWith("but r0 may not hold r0");
    }

    @Test
    void findsASwapThatGoesWrongOnlyInTheSecondIteration() {
        ValueChecker checker = withoutPhis();
        loop.ops().remove(loop.ops().detectLastIndex(Op::isCopy));
        assertThat(checker.problems()).first().asString().contains("cmp.gt", "may not hold");
    }

    @Test
    void findsAVectorLeftInARegisterAcrossACall() {
        ValueChecker checker = allocated();
        exit.ops().removeIf((Op op) -> op.namesSlot());
        assertThat(checker.problems()).singleElement().asString().contains("vmem(", "may not hold %v");
    }

    @Test
    void findsASlotThatWasNeverFilled() {
        ValueChecker checker = allocated();
        entry.ops().removeIf((Op op) -> OpEffect.of(op) == OpEffect.STORE);
        assertThat(checker.problems()).singleElement().asString().contains("may not hold %v");
    }

    @Test
    void findsAnOpThatWasDropped() {
        ValueChecker checker = allocated();
        loop.ops().removeIf((Op op) -> op.isCall());
        assertThat(checker.problems()).containsExactly("'call g' is missing from its place in b1");
    }

    @Test
    void findsAnOpThatWasAdded() {
        ValueChecker checker = allocated();
        exit.add(Op.store(R0, Arg.imm(0), R0));
        assertThat(checker.problems()).singleElement().asString().endsWith("is no move");
    }

    private ValueChecker withoutPhis() {
        ValueChecker checker = ValueChecker.before(function);
        SsaDestruction.run(function);
        return checker;
    }

    private ValueChecker allocated() {
        SsaDestruction.run(function);
        ValueChecker checker = ValueChecker.before(function);
        RegisterAllocator.run(function);
        return checker;
    }

    private Reg scalar() {
        return function.newReg(RegClass.SCALAR);
    }
}
