package hvx.sim.simd;

import hvx.core.meaning.LaneExpr;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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

    /** The formulas directly within this one. */
    default List<Formula> inputs() {
        return List.of();
    }

    /** This formula and those within it, each once, and after its inputs. */
    default List<Formula> parts() {
        Set<Formula> parts = new LinkedHashSet<>();
        addParts(parts);
        return List.copyOf(parts);
    }

    private void addParts(Set<Formula> parts) {
        if (!parts.contains(this)) {
            inputs().forEach(input -> input.addParts(parts));
            parts.add(this);
        }
    }

    /** A vector argument, by position. A pair counts as two, the lower first. */
    record Operand(int position) implements Formula {}

    /** The value reads no vector, and is the same for each lane. */
    record Splat(int bits, LaneExpr value) implements Formula {}

    /** Constants that repeat along the vector. */
    record Words(List<Integer> values) implements Formula {
        /** How many there are: those of the shortest vector that a host has. */
        static final int PERIOD = 4;
    }

    /** Formulas share much, so the hash is kept: a walk of the tree would never end. A shift's lanes must be words. */
    record Binary(HostOperator operator, int bits, Formula left, Formula right, int hash) implements Formula {
        Binary(HostOperator operator, int bits, Formula left, Formula right) {
            this(operator, bits, left, right, Objects.hash(operator.name(), bits, left, right));
        }

        @Override
        public List<Formula> inputs() {
            return List.of(left, right);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Binary that
                    && hash == that.hash
                    && operator == that.operator
                    && bits == that.bits
                    && Objects.equals(left, that.left)
                    && Objects.equals(right, that.right);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    /** The distance is the same for each lane, and less than its width. */
    record Shift(HostOperator operator, int bits, Formula value, LaneExpr distance) implements Formula {
        @Override
        public List<Formula> inputs() {
            return List.of(value);
        }
    }

    /** The bits of each word as a {@code float}. */
    record FloatBits(Formula value) implements Formula {
        @Override
        public List<Formula> inputs() {
            return List.of(value);
        }
    }
}
