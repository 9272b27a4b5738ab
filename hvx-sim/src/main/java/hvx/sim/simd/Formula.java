package hvx.sim.simd;

import hvx.core.meaning.LaneExpr;
import java.util.List;
import java.util.stream.Stream;

/**
 * A vector result in which each word depends only on the same word of the operands, and on one scalar. So it can be
 * computed a host's vector at a time, whatever their width.
 */
public sealed interface Formula {
    /** Those that every JDK's Vector API has, by its names. They wrap, and compare with signs. */
    enum HostOperator {
        ADD,
        SUB,
        MUL,
        AND,
        OR,
        XOR,
        MIN,
        MAX,
        LSHL,
        LSHR,
        ASHR
    }

    /** This formula and those within it, each once. */
    default List<Formula> parts() {
        return List.of(this);
    }

    default Formula replace(Formula part, Formula replacement) {
        return equals(part) ? replacement : this;
    }

    /** A vector argument, by position. A pair counts as two, the lower first. */
    record Operand(int position) implements Formula {}

    /** The value reads no vector, and is the same for each lane. */
    record Splat(int bits, LaneExpr value) implements Formula {}

    record Binary(HostOperator operator, int bits, Formula left, Formula right) implements Formula {
        @Override
        public List<Formula> parts() {
            return Stream.of(List.<Formula>of(this), left.parts(), right.parts())
                    .flatMap(List::stream)
                    .distinct()
                    .toList();
        }

        @Override
        public Formula replace(Formula part, Formula replacement) {
            return equals(part)
                    ? replacement
                    : new Binary(operator, bits, left.replace(part, replacement), right.replace(part, replacement));
        }
    }

    /** The distance is the same for each lane, and less than its width. */
    record Shift(HostOperator operator, int bits, Formula value, LaneExpr distance) implements Formula {
        @Override
        public List<Formula> parts() {
            return Stream.concat(Stream.of(this), value.parts().stream()).toList();
        }

        @Override
        public Formula replace(Formula part, Formula replacement) {
            return equals(part) ? replacement : new Shift(operator, bits, value.replace(part, replacement), distance);
        }
    }
}
