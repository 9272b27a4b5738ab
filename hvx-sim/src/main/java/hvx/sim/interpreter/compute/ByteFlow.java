package hvx.sim.interpreter.compute;

import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import hvx.sim.semantics.Meaning;
import hvx.sim.semantics.Shape;
import java.util.Set;

/** Which bytes of its arguments each byte of an instruction's result depends on. */
public final class ByteFlow {
    /** The table gives these words, as their scalars repeat by words, or no lanes at all; yet no byte reaches another. */
    private static final Set<HexagonOp> BY_BYTES = Set.of(
            HexagonOp.V6_vandqrt,
            HexagonOp.V6_vandqrt_acc,
            HexagonOp.V6_vandnqrt,
            HexagonOp.V6_vandnqrt_acc,
            HexagonOp.V6_vandvrt,
            HexagonOp.V6_vandvrt_acc,
            HexagonOp.V6_vlutvvb,
            HexagonOp.V6_vlutvvb_oracc);

    private final boolean movesBytes;
    private final boolean[] isMoved;
    private final int laneBytes;

    public ByteFlow(HexagonOp op, Meaning meaning, int vectorBytes) {
        this.movesBytes = op.has(Property.MOVES_BYTES);
        this.isMoved = new boolean[meaning.arguments().size()];
        for (int index = 0; index < isMoved.length; index++) {
            Shape shape = meaning.arguments().get(index);
            // The second vector of a vdelta says how to move the first, and the indexes of a lookup its table.
            isMoved[index] = movesBytes
                    && (shape == Shape.VECTOR || shape == Shape.VECTOR_PAIR)
                    && !(index == 1 && (op == HexagonOp.V6_vdelta || op == HexagonOp.V6_vrdelta))
                    && !(index == isMoved.length - 3
                            && (op == HexagonOp.V6_vlutvvb || op == HexagonOp.V6_vlutvvb_oracc));
        }
        this.laneBytes = BY_BYTES.contains(op) ? 1 : op.laneBytes() > 0 ? op.laneBytes() : vectorBytes;
    }

    /** Whether it only moves bytes, so that running it on their marks gives the result's. */
    public boolean movesBytes() {
        return movesBytes;
    }

    /** Whether this argument's bytes are the ones that are moved. */
    public boolean moves(int argument) {
        return isMoved[argument];
    }

    /** A byte of any other vector argument reaches this many of the result, in the same place. */
    public int laneBytes() {
        return laneBytes;
    }
}
