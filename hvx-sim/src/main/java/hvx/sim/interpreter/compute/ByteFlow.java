package hvx.sim.interpreter.compute;

import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.LaneOperator;
import hvx.sim.semantics.Computation;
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

    public ByteFlow(Computation computation, int vectorBytes) {
        HexagonOp op = computation.op();
        this.movesBytes = op.has(Property.MOVES_BYTES);
        this.isMoved = new boolean[computation.arguments().size()];
        if (movesBytes) {
            computation.meaning().orElseThrow().assignments().forEach(assignment -> findMoved(assignment.value()));
        }
        this.laneBytes = BY_BYTES.contains(op) ? 1 : op.laneBytes() > 0 ? op.laneBytes() : vectorBytes;
    }

    /** What an index or a condition reads only says how to move the rest. */
    private void findMoved(LaneExpr value) {
        if (value instanceof LaneExpr.Read read) {
            isMoved[read.source().position()] = true;
        } else if (value instanceof LaneExpr.Apply apply) {
            int first = apply.operator() == LaneOperator.SELECT ? 1 : 0;
            apply.operands().subList(first, apply.operands().size()).forEach(this::findMoved);
        }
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
