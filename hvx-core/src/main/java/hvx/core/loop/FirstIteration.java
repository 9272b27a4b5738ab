package hvx.core.loop;

import hvx.core.analysis.Effect;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;

/** Computes ahead of a loop the values of its first iteration, as far as they follow from its phis and from outside. */
public final class FirstIteration {
    private static final int LONGEST_CHAIN = 64;

    private final Block header;
    private final Predicate<Block> loop;
    private final Block entry;
    private final MutableMap<Value, Boolean> computable = Maps.mutable.empty();
    private final MutableMap<Value, Value> values = Maps.mutable.empty();
    private Builder ir;
    private UnaryOperator<Block> innerEntries = inner -> {
        throw new IllegalArgumentException("a phi of " + inner + " has no first value");
    };

    /** The builder's block is one from which the loop is entered. */
    public FirstIteration(Block header, Predicate<Block> loop, Builder ir) {
        this.header = header;
        this.loop = loop;
        this.entry = ir.block();
        this.ir = ir;
    }

    /** Lets it take the phis of inner loops too, given the block from which each header is entered. */
    public FirstIteration withInnerEntries(UnaryOperator<Block> entries) {
        innerEntries = entries;
        return this;
    }

    /** Emits from now on in a block that the earlier ones dominate. */
    public void moveTo(Builder next) {
        ir = next;
    }

    public Value value(Value original) {
        if (!(original instanceof Instruction instruction) || !isInside(instruction)) {
            return original;
        } else if (instruction.is(Opcode.PHI)) {
            Block block = instruction.block();
            return block.equals(header)
                    ? instruction.incoming(entry)
                    : value(instruction.incoming(innerEntries.apply(block)));
        }
        Value known = values.get(original);
        if (known == null) {
            known = compute(instruction);
            values.put(original, known);
        }
        return known;
    }

    boolean canCompute(Value value) {
        return canCompute(value, LONGEST_CHAIN);
    }

    private boolean canCompute(Value value, int depth) {
        if (!(value instanceof Instruction instruction) || !isInside(instruction)) {
            return true;
        } else if (instruction.is(Opcode.PHI)) {
            return instruction.block().equals(header);
        }
        Boolean known = computable.get(value);
        if (known == null) {
            known = depth > 0
                    && Effect.isSpeculatable(instruction)
                    && instruction.operands().allSatisfy(operand -> canCompute(operand, depth - 1));
            computable.put(value, known);
        }
        return known;
    }

    boolean isInside(Instruction instruction) {
        return loop.test(instruction.block());
    }

    /** Promises such as {@code nsw} are dropped, since the loop may never have got as far as the original. */
    private Value compute(Instruction original) {
        if (original.opcode().kind() == Opcode.Kind.BINARY && original.flags().noneSatisfy(Flag::isFastMath)) {
            return ir.onBehalfOf(original)
                    .binary(original.opcode(), value(original.operand(0)), value(original.operand(1)));
        }
        Instruction copy = ir.copy(original, original.operands().collect(this::value));
        copy.setFlags(original.flags().select(Flag::isFastMath));
        return copy;
    }
}
