package hvx.codegen.matrix;

import hvx.core.ir.Builder;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * A matrix in registers: vectors that each hold the same number of whole columns, but for the last. So no column starts
 * in the middle of a register unless it ends there too.
 *
 * @param whole all of them end to end, which is dead code unless something needs the matrix as one vector
 */
record Panels(ListIterable<Value> parts, Value whole) {
    static Panels of(Value whole) {
        return new Panels(Lists.immutable.of(whole), whole);
    }

    static Panels join(Builder ir, ListIterable<Value> parts) {
        return new Panels(parts, ir.concatenate(parts));
    }

    /** Any lanes of the matrix, from one panel if that has them all. */
    Value pick(Builder ir, int lanes, IntUnaryOperator choice) {
        int width = Shapes.lanes(parts.getFirst());
        int part = choice.applyAsInt(0) / width;
        return IntStream.range(0, lanes).allMatch(lane -> choice.applyAsInt(lane) / width == part)
                ? ir.shuffle(parts.get(part), lanes, lane -> choice.applyAsInt(lane) % width)
                : ir.shuffle(whole, lanes, choice);
    }

    /** The lanes of another matrix's panel, whose size is the same. */
    Value like(Builder ir, Panels other, int part) {
        int first = part * Shapes.lanes(other.parts.getFirst());
        return pick(ir, Shapes.lanes(other.parts.get(part)), lane -> first + lane);
    }
}
