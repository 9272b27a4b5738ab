package hvx.codegen.vector;

import hvx.codegen.legal.Legalization;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Joins two phis of registers into one of a pair, where they carry the halves of a pair and are combined again. */
public final class PairPhis {
    private PairPhis() {}

    public static void join(Legalization job) {
        Deque<Instruction> pending = new ArrayDeque<>(job.function().instructions());
        while (!pending.isEmpty()) {
            Instruction combine = pending.remove();
            if (combine.isPlaced()
                    && combine.operandCount() == 3
                    && combine.operand(0) instanceof Instruction high
                    && combine.operand(1) instanceof Instruction low
                    && arePhisOfOneBlock(high, low)
                    && combine.calls(HexagonOp.V6_vcombine)
                    && high.blocks().anySatisfy(from -> arePaired(high.incoming(from), low.incoming(from)))) {
                join(high, low, job, pending);
            }
        }
    }

    private static void join(Instruction high, Instruction low, Legalization job, Deque<Instruction> pending) {
        HvxOps hvx = new HvxOps(job.after(low), job.target());
        Instruction pair = Builder.before(low).emit(Opcode.PHI, hvx.pairType(), Detail.NONE);
        Map<Block, Value> incoming = new HashMap<>();
        for (Block from : low.blocks()) {
            pair.addIncoming(
                    incoming.computeIfAbsent(from, block -> job.emitterBefore(block.terminator())
                            .combine(high.incoming(block), low.incoming(block))),
                    from);
        }
        // The emitter's place may be just before a combine that is about to go.
        Value upperHalf = hvx.high(pair);
        Value lowerHalf = hvx.low(pair);
        for (Instruction user : low.users().distinct()) {
            if (user.calls(HexagonOp.V6_vcombine)
                    && user.operand(0).equals(high)
                    && user.operand(1).equals(low)) {
                user.replaceUsesWith(pair);
                user.erase();
            }
        }
        high.replaceUsesWith(upperHalf);
        low.replaceUsesWith(lowerHalf);
        high.erase();
        low.erase();
        pending.addAll(pair.operands().selectInstancesOf(Instruction.class));
    }

    private static boolean arePaired(Value high, Value low) {
        return high instanceof Instruction upper
                && low instanceof Instruction lower
                && (arePhisOfOneBlock(upper, lower)
                        || (upper.calls(HexagonOp.V6_hi)
                                && lower.calls(HexagonOp.V6_lo)
                                && upper.operand(0).equals(lower.operand(0))));
    }

    private static boolean arePhisOfOneBlock(Instruction high, Instruction low) {
        return high.is(Opcode.PHI)
                && low.is(Opcode.PHI)
                && !high.equals(low)
                && high.block().equals(low.block());
    }
}
