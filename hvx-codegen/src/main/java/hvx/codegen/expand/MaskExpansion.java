package hvx.codegen.expand;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.lanes;

import hvx.codegen.legal.TypeTable;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Layout;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/** The lanes of a predicate cannot be moved or counted, so such work is done on integers of all ones or all zeros. */
record MaskExpansion() implements Expansion.Expander {
    /** Bytes are packed eight to one, and the result must still be long enough to stay a vector. */
    private static final int PACKED_LANES = 64;

    @Override
    public @Nullable Value expand(Instruction instruction, Builder ir) {
        Value first = instruction.operand(0);
        if (!isBoolean(instruction) && !isBoolean(first)) {
            return null;
        }
        if (instruction.is(Opcode.ICMP)) {
            return anyOrAll(instruction, ir);
        }
        return isVector(first) || isVector(instruction) ? onVectors(instruction, ir) : null;
    }

    /** Compilers ask whether any lane is set, or all are, by comparing the packed bits. */
    private static @Nullable Value anyOrAll(Instruction comparison, Builder ir) {
        Detail test = comparison.detail();
        boolean wantsAll = Numbers.is(comparison.operand(1), -1);
        if ((test == Comparison.EQ || test == Comparison.NE)
                && (wantsAll || Numbers.is(comparison.operand(1), 0))
                && comparison.operand(0) instanceof Instruction packed
                && !isVector(packed)
                && packed.is(Opcode.BITCAST)
                && isBoolean(packed.operand(0))) {
            Value mask = packed.operand(0);

            Value reduced = ir.call(wantsAll ? Intrinsic.VECTOR_REDUCE_AND : Intrinsic.VECTOR_REDUCE_OR, Type.I1, mask);
            return wantsAll == (test == Comparison.NE) ? ir.not(reduced) : reduced;
        }
        return null;
    }

    private static @Nullable Value onVectors(Instruction instruction, Builder ir) {
        Value first = instruction.operand(0);
        return switch (instruction.opcode()) {
            case SELECT ->
                isBoolean(instruction) && !isVector(first)
                        ? ir.select(
                                isSet(ir.splat(ir.sext(first, Byte.SIZE), lanes(instruction)), ir),
                                instruction.operand(1),
                                instruction.operand(2))
                        : null;
            case SHUFFLEVECTOR -> isSet(shuffled(instruction, ir), ir);
            case EXTRACTELEMENT -> isSet(ir.extract(spread(first, ir), instruction.operand(1)), ir);
            case INSERTELEMENT -> {
                Value spread = spread(first, ir);
                yield isSet(
                        ir.insert(spread, ir.sext(instruction.operand(1), bits(spread)), instruction.operand(2)), ir);
            }
            case BITCAST -> bitcast(first, instruction, ir);
            default -> null;
        };
    }

    private static Value shuffled(Instruction shuffle, Builder ir) {
        Optional<Value> scalar = Shapes.splatted(shuffle);
        if (scalar.isPresent()) {
            return ir.splat(ir.sext(scalar.get(), Byte.SIZE), lanes(shuffle));
        }
        int bits = TypeTable.naturalBits(shuffle.operand(0));
        ImmutableIntList picked = shuffle.detail(Detail.Indices.class).values();
        return ir.shuffle(
                ir.sext(shuffle.operand(0), bits), ir.sext(shuffle.operand(1), bits), picked.size(), picked::get);
    }

    /** Lanes that are zero just where the mask is clear. */
    private static Value spread(Value mask, Builder ir) {
        boolean testsForZero = mask instanceof Instruction made
                && made.is(Opcode.ICMP)
                && made.detail() == Comparison.NE
                && Numbers.is(made.operand(1), 0)
                && bits(made.operand(0)) == TypeTable.naturalBits(mask);
        return testsForZero ? ((Instruction) mask).operand(0) : ir.sext(mask, TypeTable.naturalBits(mask));
    }

    private static Value isSet(Value integers, Builder ir) {
        return ir.compare(Comparison.NE, integers, 0);
    }

    private static Value bitcast(Value source, Instruction cast, Builder ir) {
        if (source.type().equals(cast.type())) {
            return source;
        }
        int count = (int) Layout.bits(source.type());
        int padded = Shapes.ceilingQuotient(count, PACKED_LANES) * PACKED_LANES;
        Type.Vector bytes = new Type.Vector(padded / Byte.SIZE, Type.I8);
        Constant ownBit = Numbers.tabulate(new Type.Vector(count, Type.I8), lane -> Numbers.power(lane % Byte.SIZE));
        if (isBoolean(cast)) {
            Value packed = ir.bitcast(ir.zext(ir.bitcast(source, new Type.Int(count)), padded), bytes);
            return isSet(ir.and(ir.shuffle(packed, count, lane -> lane / Byte.SIZE), ownBit), ir);
        }
        Constant zero = Numbers.of(ownBit.type(), 0);
        Value packed = ir.pad(ir.select(source, ownBit, zero), padded, zero);
        while (!packed.type().equals(bytes)) {
            Value pairs = ir.bitcast(packed, new Type.Vector(lanes(packed) / 2, Type.I16));
            packed = ir.or(ir.trunc(pairs, Byte.SIZE), ir.trunc(ir.lshr(pairs, Byte.SIZE), Byte.SIZE));
        }
        return ir.bitcast(ir.trunc(ir.bitcast(packed, new Type.Int(padded)), count), cast.type());
    }
}
