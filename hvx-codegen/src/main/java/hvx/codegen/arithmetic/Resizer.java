package hvx.codegen.arithmetic;

import hvx.codegen.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Gives the low bits of integer vectors as narrower lanes, looking through the casts and splats that made them. */
final class Resizer {
    private record Key(Instruction source, int bits) {}

    private final Map<Key, Value> made = new HashMap<>();

    static boolean isExtension(Value value) {
        return value instanceof Instruction cast && (cast.is(Opcode.ZEXT) || cast.is(Opcode.SEXT));
    }

    static boolean isCast(Value value) {
        return isExtension(value) || (value instanceof Instruction cast && cast.is(Opcode.TRUNC));
    }

    /** Truncates or extends. What replaces a cast or a splat stands where that did, and so stays outside loops. */
    Value resize(Builder ir, Value value, int bits, boolean signed) {
        if (bits < Shapes.bits(value)
                && value instanceof Instruction source
                && (isCast(source) || Vectors.splatted(source).isPresent())) {
            return made.computeIfAbsent(new Key(source, bits), absent -> remake(source, bits));
        }
        return ir.resize(value, bits, signed);
    }

    /** The low bits of a cast or a splat, from its sources. */
    static Value remake(Instruction source, int bits) {
        Builder g = Builder.before(source);
        Optional<Value> scalar = Vectors.splatted(source);
        if (scalar.isPresent()) {
            return g.splat(g.resize(scalar.get(), bits, false), Shapes.lanes(source));
        }
        Value value = source;
        boolean signed = false;
        while (isCast(value) && value instanceof Instruction cast && isSkippable(cast, bits, signed)) {
            signed = cast.is(Opcode.SEXT);
            value = cast.operand(0);
        }
        return g.resize(value, bits, signed);
    }

    /** Whether one cast can do the work of this one and of the step from its result to so many bits. */
    private static boolean isSkippable(Instruction cast, int bits, boolean signed) {
        return Shapes.bits(cast) >= bits || cast.is(Opcode.ZEXT) || (cast.is(Opcode.SEXT) && signed);
    }
}
