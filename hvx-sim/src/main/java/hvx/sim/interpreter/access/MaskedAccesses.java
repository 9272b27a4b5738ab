package hvx.sim.interpreter.access;

import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Type;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.Optional;

/**
 * The {@code llvm.masked.*} intrinsics, which touch their enabled lanes and nothing else. Up to LLVM 21 the alignment
 * is an operand after the pointer; from 22 on it is the pointer's attribute.
 */
public final class MaskedAccesses {
    private final CellOperation node;
    private final boolean stores;
    private final Cell pointer;
    private final Cell mask;
    /** What is stored, or what a load gives in the lanes that are off. */
    private final Cell data;

    private final MarkedBytes bytes;
    private final int laneBytes;
    private final int alignment;
    private final MemoryPort port;

    private MaskedAccesses(Activation frame, Instruction call, CellOperation node) {
        int count = node.operands().size();
        this.node = node;
        this.stores = node.result().type() == Type.Special.VOID;
        int pointerIndex = stores ? 1 : 0;
        this.pointer = node.operand(pointerIndex);
        this.mask = node.operand(stores ? count - 1 : count - 2);
        this.data = node.operand(stores ? 0 : count - 1);
        if (data.width() % 8 != 0) {
            throw Halt.unsupported("a masked access of " + data.type());
        }
        this.bytes = new MarkedBytes(data.shape.bytes);
        this.laneBytes = data.width() / 8;
        int stated = count == 4
                ? Math.max(1, node.immediate(pointerIndex + 1))
                : call.detail(Detail.Call.class).arguments().get(pointerIndex).alignment();
        Type moved = pointer.type() instanceof Type.Vector ? Type.scalarOf(data.type()) : data.type();
        this.alignment = MemoryPort.promisedAlignment(moved, stated, frame.vectorBytes);
        AccessSite site = new AccessSite(call, MemoryPort.kind(moved, stated, frame.vectorBytes, stores), false);
        this.port = new MemoryPort(frame, site, call.operand(pointerIndex));
    }

    public static Optional<Runnable> decode(Activation frame, Instruction call, CellOperation node) {
        if (!call.has(IntrinsicTrait.MASKED)) {
            return Optional.empty();
        }
        return Optional.of(new MaskedAccesses(frame, call, node).step());
    }

    private Runnable step() {
        boolean contiguous = node.intrinsic() == Intrinsic.MASKED_LOAD || node.intrinsic() == Intrinsic.MASKED_STORE;
        return () -> {
            boolean any = false;
            for (int lane = 0; lane < mask.lanes(); lane++) {
                any |= mask.decisive(lane, "a lane of a mask") != 0;
            }
            data.pack(bytes);
            if (any && contiguous) {
                MemoryPort.requireAligned(pointer.address(), alignment);
                port.transferLanes(pointer.address(), bytes, mask.words, 1);
            } else if (any) {
                transferOneByOne();
            }
            if (!stores) {
                node.result().unpack(bytes);
            }
        };
    }

    private void transferOneByOne() {
        boolean scattered = pointer.type() instanceof Type.Vector;
        int packed = 0;
        for (int lane = 0; lane < mask.lanes(); lane++) {
            if (mask.words[lane] != 0) {
                int base = (int) pointer.decisive(scattered ? lane : 0, "an address");
                MemoryPort.requireAligned(base, alignment);
                port.transfer(scattered ? base : base + laneBytes * packed++, bytes, lane * laneBytes, laneBytes);
            }
        }
    }
}
