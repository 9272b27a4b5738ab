package hvx.sim.interpreter.access;

import hvx.core.ir.Instruction;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.MemoryAccess.Mode;
import hvx.core.isa.Property;
import hvx.core.isa.Variant;
import hvx.sim.interpreter.compute.HexagonOperands;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.WordLayout;
import hvx.sim.memory.AccessType;
import hvx.sim.methods.ScatterGather;
import java.util.Optional;
import java.util.function.IntSupplier;

/** The Hexagon intrinsics that touch memory. As on the hardware, an aligned access drops its address's low bits. */
public final class HexagonAccesses {

    private static final int CACHE_LINE = 32;

    private final Activation frame;
    private final Instruction call;
    private final CellOperation node;
    private final int vectorBytes;

    public HexagonAccesses(Activation frame, Instruction call, CellOperation node, int vectorBytes) {
        this.frame = frame;
        this.call = call;
        this.node = node;
        this.vectorBytes = vectorBytes;
    }

    public Optional<Runnable> decode(HexagonOp op) {
        if (op.has(Property.HINT)) {
            return Optional.of(() -> {});
        } else if (op.has(Property.DMA)) {
            return Optional.of(transfer(op));
        }
        Form form = op.findForm().filter(found -> op.touchesMemory()).orElse(null);
        if (form == null || form.memory().isEmpty()) {
            return op == HexagonOp.Y2_dczeroa
                    ? Optional.of(zeroLine())
                    : ScatterGather.find(op).map(kind -> new ScatteredAccess(frame, call, node, kind));
        } else if (op.isVector()) {
            return Optional.of(form.is(Variant.MASKED) ? storeUnderMask(form.is(Variant.NEGATED)) : predicated(form));
        } else if (form.is(op)) {
            return Optional.of(
                    form.isStore()
                            ? locked(node.operand(1), AccessType.STORE)
                            : locked(node.result(), AccessType.LOAD));
        }
        return Optional.of(new CircularAccess(frame, call, node, op));
    }

    private Runnable transfer(HexagonOp op) {
        int count = op.form().arguments().size();
        boolean givesStatus = !op.form().results().isEmpty();
        requireOperands(count);
        return () -> {
            int status = frame.execution.dma.run(
                    op,
                    count > 0 ? node.operand(0).address() : 0,
                    count > 1 ? node.operand(1).address() : 0);
            if (givesStatus) {
                node.result().set(0, status, false);
            }
        };
    }

    /** The operands are mask, address and value. */
    private Runnable storeUnderMask(boolean negated) {
        requireOperands(3);
        Cell mask = node.operand(0);
        MemoryPort port = port(AccessType.VECTOR_STORE, 1, false);
        MarkedBytes bytes = vectorOf(node.operand(2));
        if (mask.lanes() != vectorBytes) {
            throw Halt.unsupported(node.name() + " with a mask of " + mask.type());
        }
        return () -> {
            if (mask.hasPoison()) {
                throw Halt.undefined("a store's byte mask holds poison");
            }
            int block = node.operand(1).address() & -vectorBytes;
            port.touch(block, vectorBytes);
            node.operand(2).pack(bytes);
            port.transferLanes(block, bytes, mask.words, negated ? 0 : 1);
        };
    }

    /** The operands are predicate, base, offset or increment in bytes, and any value. */
    private Runnable predicated(Form form) {
        boolean stores = form.isStore();
        boolean aligned = form.key().element() == Element.VECTOR;
        long wanted = form.is(Variant.NEGATED) ? 0 : 1;
        boolean increments = form.key().mode() != Mode.OFFSET;
        requireOperands(stores ? 4 : 3);
        Cell result = node.result();
        Cell base = node.operand(1);
        Cell offset = node.operand(2);
        Cell value = stores ? node.operand(3) : frame.blank(HexagonOperands.vectorType(vectorBytes));
        MarkedBytes bytes = vectorOf(value);
        MemoryPort port = port(
                !stores ? AccessType.VECTOR_LOAD : aligned ? AccessType.VECTOR_STORE : AccessType.UNALIGNED_STORE,
                1,
                false);
        IntSupplier address = () -> base.address() + (increments ? 0 : (int) offset.decisive(0, "an offset"));
        return () -> {
            boolean runs = node.operand(0).decisive(0, "a predicate") == wanted;
            // A load that does not run leaves its register as it was, which IR cannot name.
            result.poison();
            if (runs) {
                value.pack(bytes);
                port.transfer(address.getAsInt() & (aligned ? -vectorBytes : -1), bytes, 0, vectorBytes);
            }
            if (runs && !stores) {
                value.unpack(bytes);
                result.copy(0, value, 0, value.shape.words);
            }
            if (increments) {
                long next = (base.words[0] + (runs ? offset.words[0] : 0)) & WordLayout.lowBits(Integer.SIZE);
                result.set(result.shape.words - 1, next, base.hasPoison() || offset.hasPoison());
            }
        };
    }

    private Runnable zeroLine() {
        MemoryPort port = port(AccessType.BULK_STORE, 0, false);
        MarkedBytes zeroes = new MarkedBytes(CACHE_LINE);
        return () -> port.transfer(node.operand(0).address() & -CACHE_LINE, zeroes, 0, CACHE_LINE);
    }

    /** With one thread, a conditional store always succeeds. */
    private Runnable locked(Cell value, AccessType kind) {
        MemoryPort port = port(kind, 0, true);
        MarkedBytes bytes = new MarkedBytes(value.shape.bytes);
        return () -> {
            MemoryPort.requireAligned(node.operand(0).address(), bytes.size());
            value.pack(bytes);
            port.transfer(node.operand(0).address(), bytes, 0, bytes.size());
            if (kind.isStore()) {
                node.result().set(0, 0xff, false);
            } else {
                value.unpack(bytes);
            }
        };
    }

    private MarkedBytes vectorOf(Cell value) {
        if (value.shape.bytes != vectorBytes) {
            throw Halt.unsupported(node.name() + " with a value of " + value.type());
        }
        return new MarkedBytes(vectorBytes);
    }

    private void requireOperands(int count) {
        if (node.operands().size() != count) {
            throw Halt.unsupported(node.name() + " with " + node.operands().size() + " arguments");
        }
    }

    private MemoryPort port(AccessType kind, int pointer, boolean ordered) {
        return new MemoryPort(frame, new AccessSite(call, kind, ordered), call.operand(pointer));
    }
}
