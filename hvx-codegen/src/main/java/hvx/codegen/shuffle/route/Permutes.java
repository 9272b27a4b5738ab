package hvx.codegen.shuffle.route;

import hvx.core.emit.HvxOps;
import hvx.core.isa.HexagonOp;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/** The fixed permutes of HVX for one vector length. Every version has all of them. */
final class Permutes {
    private static final Permutes SHORT = new Permutes(64);
    private static final Permutes LONG = new Permutes(128);

    private final int size;
    private final ImmutableList<Permute> all;

    private Permutes(int size) {
        this.size = size;
        MutableList<Permute> moves = Lists.mutable.empty();
        addAlternating(moves);
        for (int bytes = 1; bytes < size; bytes++) {
            moves.add(align(bytes));
        }
        addPacking(moves);
        // Whole interleaves come before the other rounds, which may also fit a register that is partly open.
        for (int lane = 1; lane < size; lane *= 2) {
            addTransposes(moves, -lane);
        }
        for (int rounds = 1; rounds < size; rounds++) {
            if (rounds + Integer.lowestOneBit(rounds) != size) {
                addTransposes(moves, rounds);
            }
        }
        this.all = moves.toImmutable();
    }

    static Permutes of(int vectorBytes) {
        return vectorBytes == SHORT.size ? SHORT : LONG;
    }

    /** From the cheapest on. */
    ImmutableList<Permute> all() {
        return all;
    }

    /** One half of a pair {@code vshuff}. With {@code -n} for its rounds it interleaves lanes of n bytes. */
    Permute shuffle(int rounds, boolean upper) {
        return transpose(false, rounds, upper);
    }

    /** One half of a pair {@code vdeal}, which undoes {@link #shuffle}. */
    Permute deal(int rounds, boolean upper) {
        return transpose(true, rounds, upper);
    }

    private void addAlternating(MutableList<Permute> moves) {
        moves.add(binary(HexagonOp.V6_vshuffeb, Cost.ALU, alternate(1, 0)));
        moves.add(binary(HexagonOp.V6_vshuffob, Cost.ALU, alternate(1, 1)));
        moves.add(binary(HexagonOp.V6_vshufeh, Cost.ALU, alternate(2, 0)));
        moves.add(binary(HexagonOp.V6_vshufoh, Cost.ALU, alternate(2, 1)));
    }

    private void addPacking(MutableList<Permute> moves) {
        for (int lane = 1; lane <= 2; lane++) {
            int bits = lane * Byte.SIZE;
            moves.add(binary(HexagonOp.V6_vpackeb.forLanes(2 * bits), Cost.PERMUTE, pack(lane, 0)));
            moves.add(binary(HexagonOp.V6_vpackob.forLanes(2 * bits), Cost.PERMUTE, pack(lane, 1)));
            moves.add(unary(HexagonOp.V6_vdealb.forLanes(bits), dealHalves(lane)));
            moves.add(unary(HexagonOp.V6_vshuffb.forLanes(bits), shuffleHalves(lane)));
        }
        int quarter = size / 4;
        moves.add(binary(
                HexagonOp.V6_vdealb4w,
                Cost.PERMUTE,
                at -> at / (2 * quarter) * size + at % quarter * 4 + at / quarter % 2 * 2));
    }

    private void addTransposes(MutableList<Permute> moves, int rounds) {
        moves.add(shuffle(rounds, false));
        moves.add(shuffle(rounds, true));
        if (Integer.bitCount(rounds & (size - 1)) > 1) {
            moves.add(deal(rounds, false));
            moves.add(deal(rounds, true));
        }
    }

    private IntUnaryOperator alternate(int lane, int parity) {
        return at -> at / lane % 2 * size + (at & ~lane) + parity * lane;
    }

    private static IntUnaryOperator pack(int lane, int parity) {
        return at -> (at / lane * 2 + parity) * lane + at % lane;
    }

    private IntUnaryOperator dealHalves(int lane) {
        return at -> pack(lane, at / (size / 2)).applyAsInt(at % (size / 2));
    }

    private IntUnaryOperator shuffleHalves(int lane) {
        return at -> at / lane % 2 * (size / 2) + at / (2 * lane) * lane + at % lane;
    }

    private Permute align(int bytes) {
        return new Permute(size, at -> at + bytes, (circuit, low, high) -> {
            if (bytes <= HvxOps.LARGEST_IMMEDIATE_SHIFT) {
                return circuit.operationWith(bytes, HexagonOp.V6_valignbi, Cost.PERMUTE, high, low);
            } else if (size - bytes <= HvxOps.LARGEST_IMMEDIATE_SHIFT) {
                return circuit.operationWith(size - bytes, HexagonOp.V6_vlalignbi, Cost.PERMUTE, high, low);
            }
            return low == high
                    ? circuit.operationWith(bytes, HexagonOp.V6_vror, Cost.PERMUTE, low)
                    : circuit.operationWith(bytes, HexagonOp.V6_valignb, Cost.PERMUTE, high, low);
        });
    }

    private Permute transpose(boolean deal, int rounds, boolean upper) {
        return new Permute(size, at -> undoRounds(upper ? size + at : at, deal, rounds), (circuit, low, high) -> {
            int pair = circuit.operationWith(
                    rounds, deal ? HexagonOp.V6_vdealvdd : HexagonOp.V6_vshuffvdd, Cost.PAIR_PERMUTE, high, low);
            return circuit.operation(upper ? HexagonOp.V6_hi : HexagonOp.V6_lo, 0, pair);
        });
    }

    /** Each round swaps one bit of a byte's position with the bit that names its register. A deal runs them downward. */
    private int undoRounds(int place, boolean deal, int rounds) {
        int at = place;
        for (int step = 1; step < size; step *= 2) {
            int bit = deal ? step : size / 2 / step;
            if ((rounds & bit) != 0 && ((at & bit) == 0) != ((at & size) == 0)) {
                at ^= bit | size;
            }
        }
        return at;
    }

    private Permute binary(HexagonOp op, int cost, IntUnaryOperator pick) {
        return new Permute(size, pick, (circuit, low, high) -> circuit.operation(op, cost, high, low));
    }

    private Permute unary(HexagonOp op, IntUnaryOperator pick) {
        return new Permute(size, pick, (circuit, low, high) -> circuit.operation(op, Cost.PERMUTE, low));
    }
}
