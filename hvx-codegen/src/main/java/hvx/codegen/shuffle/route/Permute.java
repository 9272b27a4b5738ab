package hvx.codegen.shuffle.route;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * A way to fill one register with a fixed choice of bytes from two, the <i>low</i> and the <i>high</i>, which are
 * numbered end to end. No byte is chosen twice.
 */
final class Permute {
    /** Adds the instructions to a circuit. */
    @FunctionalInterface
    interface Recipe {
        int addTo(Circuit circuit, int low, int high);
    }

    private final int[] picks;
    private final int[] places;
    private final Recipe recipe;

    Permute(int size, IntUnaryOperator pick, Recipe recipe) {
        this.picks = new int[size];
        this.places = new int[2 * size];
        this.recipe = recipe;
        Arrays.setAll(picks, pick);
        Arrays.fill(places, RegisterBytes.ANY);
        for (int position = 0; position < size; position++) {
            places[picks[position]] = position;
        }
    }

    int addTo(Circuit circuit, int low, int high) {
        return recipe.addTo(circuit, low, high);
    }

    /** Whether it gives the contents from their sources as they are. */
    boolean gives(RegisterBytes wanted, Circuit circuit) {
        int[] operands = {RegisterBytes.ANY, RegisterBytes.ANY};
        for (int position = 0; position < picks.length; position++) {
            int source = wanted.source(position);
            int operand = picks[position] / picks.length;
            if (source != RegisterBytes.ANY) {
                if (!circuit.hasAt(wanted, position, picks[position] % picks.length)
                        || (operands[operand] != RegisterBytes.ANY && operands[operand] != source)) {
                    return false;
                }
                operands[operand] = source;
            }
        }
        return true;
    }

    /** What the low operand must hold for the result to be as wanted. */
    RegisterBytes lowFor(RegisterBytes wanted) {
        return operandFor(wanted, 0);
    }

    RegisterBytes highFor(RegisterBytes wanted) {
        return operandFor(wanted, picks.length);
    }

    /** Whether the result has all these bytes of its operands. */
    boolean keeps(BitSet low, BitSet high) {
        return keeps(low, 0) && keeps(high, picks.length);
    }

    /** Adds the move, which must keep what is wanted of the two nodes, and takes those bytes from its result. */
    RegisterBytes merge(RegisterBytes wanted, Circuit circuit, int low, int high) {
        int size = picks.length;
        int merged = addTo(circuit, low, high);
        IntBinaryOperator moved = (position, start) -> merged * size + places[start + wanted.from(position)];
        return RegisterBytes.of(size, position -> {
            int source = wanted.source(position);
            return source == low || source == high
                    ? moved.applyAsInt(position, source == low ? 0 : size)
                    : wanted.origin(position);
        });
    }

    private boolean keeps(BitSet bytes, int start) {
        for (int at = bytes.nextSetBit(0); at >= 0; at = bytes.nextSetBit(at + 1)) {
            if (places[start + at] == RegisterBytes.ANY) {
                return false;
            }
        }
        return true;
    }

    private RegisterBytes operandFor(RegisterBytes wanted, int start) {
        return RegisterBytes.of(
                picks.length,
                at -> places[start + at] == RegisterBytes.ANY ? RegisterBytes.ANY : wanted.origin(places[start + at]));
    }
}
