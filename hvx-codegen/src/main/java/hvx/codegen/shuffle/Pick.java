package hvx.codegen.shuffle;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.function.Predicate;

/** One lane of a vector. A lane that is a constant or undefined is lane zero of that scalar constant. */
record Pick(Value value, int lane) {
    static Pick undefined(Type element) {
        return new Pick(new Constant.Poison(element), 0);
    }

    /** Follows a lane back through the shuffles that pass a test, as far as a splat. */
    static Pick follow(Value vector, int lane, Predicate<Instruction> passable) {
        Value value = vector;
        int at = lane;
        while (value instanceof Instruction shuffle && shuffle.is(Opcode.SHUFFLEVECTOR) && passable.test(shuffle)) {
            int chosen = shuffle.detail(Detail.Indices.class).values().get(at);
            if (chosen < 0) {
                return undefined(Type.scalarOf(value.type()));
            } else if (chosen == 0 && Shapes.splatted(shuffle).isPresent()) {
                return new Pick(shuffle, 0);
            }
            int lanes = Shapes.lanes(shuffle.operand(0));
            value = shuffle.operand(chosen / lanes);
            at = chosen % lanes;
        }
        Optional<Constant> element = elementOf(value, at);
        return element.isPresent() ? new Pick(element.get(), 0) : new Pick(value, at);
    }

    /** Empty unless the vector is a constant that lists its lanes. */
    static Optional<Constant> elementOf(Value vector, int lane) {
        Type element = Type.scalarOf(vector.type());
        if (vector instanceof Constant.Splat
                || vector instanceof Constant.Aggregate
                || vector instanceof Constant.Poison) {
            return Optional.of(Numbers.element(vector, lane, element));
        }
        // Undef is zero here because, unlike poison, it may not become a lane that is poison.
        return Numbers.isNumeric(vector) && Shapes.bits(element) <= Long.SIZE
                ? Optional.of(Numbers.of(element, 0))
                : Optional.empty();
    }

    boolean isUndefined() {
        return value instanceof Constant.Poison;
    }

    boolean isConstant() {
        return !(value.type() instanceof Type.Vector);
    }
}
