package hvx.codegen.select;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.select.value.Selection;
import hvx.core.emit.LoopHints;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.MemoryAccess.Mode;
import hvx.core.rules.Mnemonic;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Selects the terminators. */
record Exits(Selection selection, ScalarRules rules) {

    /** The loop beside a realigned one gets the calls that are too short for that, and some long ones. */
    private static final int FALLBACK_TRIPS = 16;

    void select(Instruction terminator) {
        MachineBlock block = selection.machineBlock(terminator.block());
        MutableList<MachineBlock> targets = terminator.blocks().collect(selection::machineBlock, Lists.mutable.empty());
        switch (terminator.opcode()) {
            case RET -> {
                if (block.exit() == MachineBlock.Exit.OPEN) {
                    new Calls(selection).leave(terminator);
                }
            }
            case SWITCH -> block.end(MachineBlock.Exit.TABLE, throughTable(terminator), targets.drop(1));
            case BR -> {
                if (targets.distinct().size() == 1) {
                    block.jump(targets.getFirst());
                } else {
                    branch(terminator, block, targets);
                }
            }
            default -> block.leave(Op.of(Forms.NOP));
        }
        block.ops().set(block.ops().size() - 1, block.terminator().from(terminator));
    }

    /** A compare is made again beside its branch, in the sense that compound jumps have, as predicates are scarce. */
    private void branch(Instruction branch, MachineBlock block, MutableList<MachineBlock> targets) {
        Value condition = branch.operand(0);
        boolean negated = false;
        Reg predicate;
        if (condition instanceof Instruction test && test.is(Opcode.ICMP)) {
            Comparison comparison = test.detail(Comparison.class);
            negated = isNegative(comparison, test.operand(1) instanceof Constant.Int);
            boolean isKept = !negated && test.block().equals(branch.block());
            predicate = isKept
                    ? selection.reg(test)
                    : rules.select(rules.operation(test)
                                    .with(
                                            new Mnemonic(Opcode.ICMP, negated ? comparison.negated() : comparison),
                                            test.operands()))
                            .orElseThrow();
        } else if (condition instanceof Instruction not
                && not.is(Opcode.XOR)
                && not.operand(1).equals(Constant.TRUE)) {
            negated = true;
            predicate = selection.reg(not.operand(0));
        } else {
            predicate = selection.reg(condition);
        }
        block.branch(predicate, targets.get(negated ? 1 : 0), targets.get(negated ? 0 : 1));
        double chance = probability(branch);
        block.setProbability(negated && chance != MachineBlock.UNKNOWN ? 1 - chance : chance);
    }

    private static boolean isNegative(Comparison comparison, boolean withConstant) {
        return switch (comparison) {
            case NE, SLE, ULE -> true;
            case SLT, ULT -> withConstant;
            case SGE, UGE -> !withConstant;
            default -> false;
        };
    }

    private double probability(Instruction branch) {
        if (branch.attachment(LoopHints.FALLBACK).isPresent()) {
            return branch.blocks().getFirst().equals(branch.block()) ? 1 - 1.0 / FALLBACK_TRIPS : 1.0 / FALLBACK_TRIPS;
        }
        return LoopHints.chanceOfFirst(branch).orElse(MachineBlock.UNKNOWN);
    }

    /** A position-independent table holds distances from its own start. */
    private Op throughTable(Instruction branch) {
        String name = selection.symbols().table(selection.analyses().function(), branch);
        Reg table = selection.constants().address(new Arg.Symbol(name, 0, ""));
        Reg entry = selection.fresh(RegClass.SCALAR);
        selection.emit(Op.of(
                Forms.load(Element.WORD).with(Mode.INDEXED).form(),
                entry,
                table,
                selection.reg(branch.operand(0)),
                Arg.imm(2)));
        return Op.of(
                Forms.JUMP_REGISTER,
                selection.symbols().isPositionIndependent() ? selection.apply(HexagonOp.A2_add, entry, table) : entry);
    }
}
