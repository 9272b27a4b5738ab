package hvx.sim.simd;

import java.util.List;
import java.util.stream.Stream;

/**
 * A vector result in which each word depends only on the same word of the operands, and on one scalar. So it can be
 * computed a host's vector at a time, whatever their width. Operators have the names that the Vector API gives them.
 */
public sealed interface Formula {
    /** This formula and those within it, each once. */
    default List<Formula> parts() {
        return List.of(this);
    }

    default Formula replace(Formula part, Formula replacement) {
        return equals(part) ? replacement : this;
    }

    /** A vector argument, by position. A pair counts as two, the lower first. */
    record Operand(int position) implements Formula {}

    /** The scalar argument, in every word. */
    record Scalar() implements Formula {}

    record Splat(int bits, int value) implements Formula {}

    record Binary(String operator, int bits, Formula left, Formula right) implements Formula {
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

    record Shift(String operator, int bits, Formula value, Distance distance) implements Formula {
        @Override
        public List<Formula> parts() {
            return Stream.concat(Stream.of(this), value.parts().stream()).toList();
        }

        @Override
        public Formula replace(Formula part, Formula replacement) {
            return equals(part) ? replacement : new Shift(operator, bits, value.replace(part, replacement), distance);
        }
    }

    /** A constant, plus the bits of the scalar argument under a mask. */
    record Distance(int constant, int scalarMask) {
        static Distance of(int constant) {
            return new Distance(constant, 0);
        }

        static Distance scalarBelow(int limit) {
            return new Distance(0, limit - 1);
        }
    }
}
