package hvx.sim.interpreter.access;

import hvx.core.ir.Instruction;
import hvx.sim.interpreter.compute.HexagonOperands;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.state.Execution;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Vtcm;
import hvx.sim.methods.ElementMemory;
import hvx.sim.methods.ScatterGather;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code vgather} or {@code vscatter} intrinsic. The operands are a gather's destination, any mask, the region's base
 * and last offset, the offsets, and a scatter's data. Marks are not carried: poison in any of it is not run.
 */
final class ScatteredAccess implements Runnable, ElementMemory {
    private final CellOperation node;
    private final ScatterGather kind;
    private final int vectorBytes;
    /** The operands from the region's base on. */
    private final List<Cell> region;

    private final Execution execution;
    private final MemoryPort loads;
    private final MemoryPort stores;
    private final MarkedBytes element = new MarkedBytes(1);

    ScatteredAccess(Activation frame, Instruction call, CellOperation node, ScatterGather kind) {
        int base = (kind.isGather() ? 1 : 0) + (kind.isMasked() ? 1 : 0);
        if (node.operands().size() != base + (kind.isGather() ? 3 : 4)) {
            throw Halt.unsupported(node.name() + " with " + node.operands().size() + " arguments");
        }
        this.execution = frame.execution;
        this.node = node;
        this.kind = kind;
        this.vectorBytes = call.callee().orElseThrow().intrinsicVectorBytes();
        this.region = node.operands().subList(base, node.operands().size());
        this.loads = new MemoryPort(frame, new AccessSite(call, AccessType.LOAD, false), call.operand(base));
        this.stores = kind.isGather()
                ? new MemoryPort(frame, new AccessSite(call, AccessType.VECTOR_STORE, false), call.operand(0))
                : new MemoryPort(frame, new AccessSite(call, AccessType.STORE, false), call.operand(base));
    }

    @Override
    public void run() {
        if (node.operands().stream().anyMatch(Cell::hasPoison)) {
            throw Halt.unsupported(node.name() + " on poison");
        }
        int base = region.get(0).address();
        int lastOffset = (int) region.get(1).words[0];
        boolean isPair = region.get(2).shape.bytes > vectorBytes;
        VectorDatum offsets = filled(region.get(2), isPair ? VectorPair.of(vectorBytes) : new Vector(vectorBytes));
        if (!kind.isGather()) {
            kind.scatter(mask(), base, lastOffset, offsets, filled(region.get(3), new Vector(vectorBytes)), this);
            return;
        }
        Vector gathered = new Vector(vectorBytes);
        VectorPredicate taken = new VectorPredicate(vectorBytes);
        kind.gather(gathered, taken, mask(), base, lastOffset, offsets, this);
        long[] enabled = new long[vectorBytes];
        HexagonOperands.store(taken, enabled, 0);
        int block = node.operand(0).address() & -vectorBytes;
        ScatterGather.requireTarget(vtcm(), block, vectorBytes);
        stores.touch(block, vectorBytes);
        stores.transferLanes(block, new MarkedBytes(gathered.array()), enabled, 1);
    }

    @Override
    public Vtcm vtcm() {
        return execution.environment().vtcm();
    }

    @Override
    public int load(int address) {
        loads.transfer(address, element, 0, 1);
        if (Marks.isPoison(element.marks()[0])) {
            throw Halt.unsupported(node.name() + " on poison");
        }
        return element.bytes()[0];
    }

    @Override
    public void store(int address, int value) {
        stores.transfer(address, MarkedBytes.of(value, 1), 0, 1);
    }

    private @Nullable VectorPredicate mask() {
        return kind.isMasked() ? filled(node.operand(kind.isGather() ? 1 : 0), new VectorPredicate(vectorBytes)) : null;
    }

    private <R extends VectorDatum> R filled(Cell operand, R register) {
        if (!HexagonOperands.suits(operand.type(), register)) {
            throw Halt.unsupported(node.name() + " with an argument of " + operand.type());
        }
        HexagonOperands.load(operand.words, register);
        return register;
    }
}
