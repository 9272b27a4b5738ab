package hvx.codegen.narrow;

import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Gives the low bits of integer vectors as narrower lanes, looking through the casts and splats that made them. */
public final class Resizer {
    private record Key(Instruction source, int bits) {}

    private final Map<Key, Value> made = new HashMap<>();

    static boolean isCast(Value value) {
        return Shapes.isExtension(value)
                || (value instanceof Instruction cast && cast.is(Opcode.TRUNC) && !Shapes.isBoolean(cast));
    }

    /** Whether the value can be had in other lanes without resizing it. */
    static boolean isCheap(Value value) {
        return isCast(value) || Vectors.isAnyWidth(value);
    }

    /** Truncates or extends. A truncation stands by its source, so it serves all users and stays outside their loops. */
    public Value resize(Builder ir, Value value, int bits, boolean signed) {
        if (bits >= Shapes.bits(value)
                || !(value instanceof Instruction source)
                || source.opcode().kind() == Opcode.Kind.TERMINATOR) {
            return ir.resize(value, bits, signed);
        }
        return made.computeIfAbsent(
                new Key(source, bits),
                absent -> isCheap(source)
                        ? remake(source, bits)
                        : Builder.after(source).trunc(source, bits));
    }

    /** The low bits of a cast or a splat, from its sources. */
    static Value remake(Instruction source, int bits) {
        Builder ir = Builder.before(source);
        Value value = source;
        boolean signed = false;
        while (isCast(value) && value instanceof Instruction cast && isSkippable(cast, bits, signed)) {
            signed = cast.is(Opcode.SEXT);
            value = cast.operand(0);
        }
        Optional<Value> scalar = Shapes.splatted(value);
        if (scalar.isPresent() && value instanceof Instruction splat) {
            Builder there = Builder.before(splat);
            return there.splat(there.resize(scalar.get(), bits, signed), Shapes.lanes(source));
        }
        return ir.resize(value, bits, signed);
    }

    /** Whether one cast can do the work of this one and of the step from its result to so many bits. */
    private static boolean isSkippable(Instruction cast, int bits, boolean signed) {
        return Shapes.bits(cast) >= bits || cast.is(Opcode.ZEXT) || (cast.is(Opcode.SEXT) && signed);
    }
}
