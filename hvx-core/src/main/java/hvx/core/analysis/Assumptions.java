package hvx.core.analysis;

import hvx.core.graph.Dominators;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;

/** What calls of {@code llvm.assume} say of low bits. Each holds only where its call has run. */
final class Assumptions {
    /** Bounds the work for each query where a value is assumed aligned over and over. */
    private static final int FACTS_PER_VALUE = 8;

    private record Fact(Instruction call, Congruence congruence) {}

    private final MutableListMultimap<Value, Fact> facts = Multimaps.mutable.list.empty();
    private final Dominators<Block> dominators;
    private final int[] position;

    Assumptions(Function function, ListIterable<Instruction> instructions, Dominators<Block> dominators) {
        this.dominators = dominators;
        this.position = new int[function.valueIdLimit()];
        instructions.forEachWithIndex((instruction, index) -> position[instruction.id()] = index);
        for (Instruction call : instructions.select(each -> each.calls(Intrinsic.ASSUME))) {
            readBundles(call);
            readCondition(call);
        }
    }

    Congruence about(Local value, Instruction at) {
        if (!facts.containsKey(value)) {
            return Congruence.UNKNOWN;
        }
        return facts.get(value)
                .select(fact -> precedes(fact.call(), at))
                .injectInto(Congruence.UNKNOWN, (known, fact) -> known.both(fact.congruence()));
    }

    private boolean precedes(Instruction call, Instruction at) {
        return position[call.id()] < position[at.id()] && dominators.dominates(call.block(), at.block());
    }

    /** Reads {@code "align"(pointer, alignment)}, with or without an offset. */
    private void readBundles(Instruction call) {
        int first = 1;
        for (Detail.Bundle bundle : call.detail(Detail.Call.class).bundles()) {
            MutableList<Value> operands = call.operands().subList(first, first + bundle.operandCount());
            first += bundle.operandCount();
            Value offset = operands.size() > 2 ? operands.get(2) : Constant.i32(0);
            if (bundle.tag().equals("align")
                    && operands.size() > 1
                    && operands.get(1) instanceof Constant.Int alignment
                    && Long.bitCount(alignment.value()) == 1
                    && offset instanceof Constant.Int remainder) {
                add(operands.getFirst(), call, new Congruence((int) alignment.value(), (int) remainder.value()));
            }
        }
    }

    /** Reads {@code (x & mask) == remainder}. */
    private void readCondition(Instruction call) {
        if (call.operand(0) instanceof Instruction test
                && test.detail() == Detail.Comparison.EQ
                && test.operand(0) instanceof Instruction masked
                && masked.is(Opcode.AND)
                && masked.operand(1) instanceof Constant.Int mask
                && test.operand(1) instanceof Constant.Int remainder) {
            Congruence congruence = new Congruence(~(int) mask.value(), (int) remainder.value());
            add(masked.operand(0), call, congruence);
            if (masked.operand(0) instanceof Instruction cast && cast.is(Opcode.PTRTOINT)) {
                add(cast.operand(0), call, congruence);
            }
        }
    }

    private void add(Value value, Instruction call, Congruence congruence) {
        if (Evolution.isWord(value.type()) && facts.get(value).size() < FACTS_PER_VALUE) {
            facts.put(value, new Fact(call, congruence));
        }
    }
}
