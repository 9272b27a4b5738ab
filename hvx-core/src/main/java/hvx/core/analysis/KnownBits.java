package hvx.core.analysis;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * The known bits, sign bits and bounds of one function's integers and integer vectors.
 *
 * <p>Answers are found on demand and kept, so a pass may ask about instructions that it has just added, as long as it
 * never changes what an existing one computes. A value that reaches itself through a phi is unknown at that point.
 */
public final class KnownBits {
    private final Map<Instruction, Bits> known = new HashMap<>();

    /** Whether {@link #of} takes values of the type: integers of at most 64 bits, and vectors of them. */
    public static boolean covers(Type type) {
        return Type.scalarOf(type) instanceof Type.Int integer && integer.bits() <= Long.SIZE;
    }

    public Bits of(Value value) {
        if (value instanceof Instruction instruction) {
            Bits found = known.get(instruction);
            return found == null ? solve(instruction) : found;
        } else if (value instanceof Constant.Int number) {
            return Bits.exactly(width(value), number.value());
        } else if (value instanceof Constant.Zero) {
            return Bits.exactly(width(value), 0);
        } else if (value instanceof Constant.Splat splat) {
            return of(splat.element());
        } else if (value instanceof Constant.Aggregate vector) {
            return anyOf(vector.elements().distinct(), width(value));
        }
        return Bits.unknown(width(value));
    }

    /** A shift by the width or more is poison. */
    public int greatestAmount(Instruction shift) {
        return BitTransfer.amounts(of(shift.operand(1))).max().intValue();
    }

    /** Notes that a new instruction computes what another does. */
    public void carryOver(Instruction from, Instruction to) {
        known.put(to, of(from));
    }

    // Depth first on a stack of its own: a chain of instructions may be longer than the JVM's stack is deep.
    private Bits solve(Instruction root) {
        Deque<Instruction> open = new ArrayDeque<>();
        open(root, open);
        while (!open.isEmpty()) {
            Instruction top = open.peek();
            Value next = sources(top).detect(source -> source instanceof Instruction && !known.containsKey(source));
            if (next instanceof Instruction source) {
                open(source, open);
            } else {
                known.put(open.pop(), compute(top));
            }
        }
        return of(root);
    }

    private void open(Instruction instruction, Deque<Instruction> open) {
        known.put(instruction, Bits.unknown(width(instruction)));
        open.push(instruction);
    }

    /** The operands on which the result's bits depend. */
    private static ListIterable<Value> sources(Instruction instruction) {
        MutableList<Value> operands = instruction.operands();
        MutableList<Value> sources =
                switch (instruction.opcode()) {
                    case SELECT -> operands.drop(1);
                    case EXTRACTELEMENT -> operands.take(1);
                    case INSERTELEMENT -> operands.take(2);
                    case SHUFFLEVECTOR -> shuffled(instruction);
                    default -> instruction.callsHexagon() ? Lists.mutable.empty() : operands;
                };
        return sources.select(source -> covers(source.type()));
    }

    private static MutableList<Value> shuffled(Instruction shuffle) {
        int lanes = ((Type.Vector) shuffle.operand(0).type()).lanes();
        return shuffle.detail(Detail.Indices.class)
                .values()
                .select(lane -> lane >= 0)
                .collectInt(lane -> lane / lanes, IntLists.mutable.empty())
                .distinct()
                .collect(shuffle::operand);
    }

    private Bits compute(Instruction instruction) {
        int width = width(instruction);
        ListIterable<Value> sources = sources(instruction);
        if (sources.isEmpty() && !instruction.callsHvx()) {
            return Bits.unknown(width);
        } else if (instruction.opcode().kind() == Opcode.Kind.BINARY) {
            Bits result = BitTransfer.binary(
                    instruction.opcode(),
                    of(sources.get(0)),
                    of(sources.get(1)),
                    instruction.has(Flag.NSW),
                    instruction.has(Flag.NUW));
            return instruction.is(Opcode.ADD) && Shapes.isVector(instruction)
                    ? Blends.bound(instruction, this).map(result::and).orElse(result)
                    : result;
        } else if (instruction.callsHvx() || instruction.is(Opcode.BITCAST)) {
            return IntrinsicRanges.of(instruction.is(Opcode.BITCAST) ? sources.get(0) : instruction, width)
                    .map(range -> Bits.within(width, range))
                    .orElseGet(() -> Bits.unknown(width));
        }
        return switch (instruction.opcode()) {
            case ZEXT -> BitTransfer.zeroExtended(of(sources.get(0)), width);
            case SEXT -> BitTransfer.signExtended(of(sources.get(0)), width);
            case TRUNC -> BitTransfer.truncated(of(sources.get(0)), width);
            case SELECT, PHI, EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR -> anyOf(sources, width);
            case CALL ->
                BitTransfer.intrinsic(
                        instruction.intrinsic(),
                        width,
                        sources.collect(this::of).toList());
            default -> Bits.unknown(width);
        };
    }

    private Bits anyOf(ListIterable<? extends Value> values, int width) {
        return values.reject(Constant.Poison.class::isInstance)
                .collect(this::of)
                .reduce(Bits::either)
                .orElseGet(() -> Bits.unknown(width));
    }

    private static int width(Value value) {
        return ((Type.Int) Type.scalarOf(value.type())).bits();
    }
}
