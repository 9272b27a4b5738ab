package hvx.codegen.vector;

import static hvx.core.ir.Shapes.listOf;
import static java.util.Objects.requireNonNull;

import hvx.core.emit.HvxOps;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.ListIterable;

/** The registers, or predicates, that hold a vector in some order. */
record RegisterGroup(LaneOrder order, ListIterable<Value> registers) {
    static RegisterGroup of(LaneOrder order, IntFunction<Value> register) {
        return new RegisterGroup(order, listOf(order.count(), register));
    }

    /** The wider lanes that an instruction gives, as a pair, for each register of a narrower order. */
    static RegisterGroup ofPairs(LaneOrder narrow, HvxOps hvx, IntFunction<Value> pair) {
        LaneOrder wide = narrow.withWidth(2 * narrow.width());
        Map<Integer, Value> halves = new HashMap<>();
        for (int register = 0; register < narrow.count(); register++) {
            Value both = pair.apply(register);
            halves.put(narrow.evenHalf(register), hvx.low(both));
            halves.put(narrow.oddHalf(register), hvx.high(both));
        }
        return of(wide, register -> requireNonNull(halves.get(register)));
    }

    /** A register past the last holds no lane, so any will do for it. */
    Value get(int register) {
        return registers.get(Math.min(register, registers.size() - 1));
    }

    RegisterGroup map(UnaryOperator<Value> operation) {
        return new RegisterGroup(order, registers.collect(operation::apply));
    }

    /** Lanes of half the width, from an instruction that takes the register of odd positions and then that of even. */
    RegisterGroup narrowed(BinaryOperator<Value> operation) {
        LaneOrder narrow = order.withWidth(order.width() / 2);
        return of(narrow, register -> operation.apply(get(narrow.oddHalf(register)), get(narrow.evenHalf(register))));
    }

    /** The pair that lines up with a register of half the width. */
    Value pairFor(int narrowRegister, HvxOps hvx) {
        LaneOrder narrow = order.withWidth(order.width() / 2);
        return hvx.combine(get(narrow.oddHalf(narrowRegister)), get(narrow.evenHalf(narrowRegister)));
    }
}
