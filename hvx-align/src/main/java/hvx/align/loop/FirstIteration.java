package hvx.align.loop;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;

/** Computes, ahead of a loop, the values that its first iteration would compute from its phis and from outside. */
public final class FirstIteration {
    private final CountedLoop loop;
    private final Block entry;
    private final MutableMap<Value, Value> values = Maps.mutable.empty();
    private Builder ir;

    /** The entry is a block from which the loop is entered, and with which the builder's blocks start. */
    public FirstIteration(CountedLoop loop, Block entry, Builder ir) {
        this.loop = loop;
        this.entry = entry;
        this.ir = ir;
    }

    /** Emits from now on in a block that the earlier ones dominate. */
    public void moveTo(Builder next) {
        ir = next;
    }

    public Value value(Value original) {
        if (!loop.defines(original)) {
            return original;
        }
        Instruction instruction = (Instruction) original;
        if (instruction.is(Opcode.PHI)) {
            return instruction.incoming(entry);
        }
        Value known = values.get(original);
        if (known == null) {
            known = compute(instruction);
            values.put(original, known);
        }
        return known;
    }

    private Value compute(Instruction original) {
        if (original.opcode().kind() == Opcode.Kind.BINARY && original.flags().noneSatisfy(Flag::isFastMath)) {
            return ir.binary(original.opcode(), value(original.operand(0)), value(original.operand(1)));
        }
        Instruction copy = ir.copy(original, original.operands().collect(this::value));
        copy.setFlags(original.flags().select(Flag::isFastMath));
        return copy;
    }
}
