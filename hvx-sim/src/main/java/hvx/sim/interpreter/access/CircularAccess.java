package hvx.sim.interpreter.access;

import hvx.core.ir.Instruction;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.MemoryAccess.Mode;
import hvx.core.isa.Property;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.WordLayout;
import hvx.sim.memory.AccessType;
import hvx.sim.semantics.AddressModes;
import java.util.Optional;

/** An intrinsic for circular or bit-reversed addressing. Its result ends with the advanced pointer. */
final class CircularAccess implements Runnable {

    private final CellOperation node;
    private final Mode mode;
    private final boolean isOldest;
    private final boolean loads;
    private final boolean isSigned;
    private final int shift;
    private final MarkedBytes bytes;
    private final MemoryPort port;
    /** Where a {@code circ_ld} puts what it loads. */
    private final Optional<MemoryPort> destination;
    /** For each operand a letter: pointer, immediate step, modifier, value or destination, or start. */
    private final String roles;

    CircularAccess(Activation frame, Instruction call, CellOperation node, HexagonOp op) {
        MemoryAccess access = op.form().memory().orElseThrow();
        this.node = node;
        this.mode = access.address().mode();
        this.isOldest = op.has(Property.NO_START);
        this.loads = !op.form().isStore();
        this.isSigned = access.element() != Element.UNSIGNED_BYTE && access.element() != Element.UNSIGNED_HALF;
        this.shift = access.element() == Element.HIGH_HALF ? Short.SIZE : 0;
        this.bytes = new MarkedBytes(access.bytes(0));
        this.roles = switch (mode) {
            case CIRCULAR_IMMEDIATE -> isOldest ? "pvmi" : loads ? "pims" : "pimvs";
            case CIRCULAR_MODIFIER -> loads ? "pms" : "pmvs";
            default -> loads ? "pm" : "pvm";
        };
        if (roles.length() != node.operands().size()) {
            throw Halt.unsupported(node.name() + " with " + node.operands().size() + " arguments");
        }
        this.port = new MemoryPort(
                frame, new AccessSite(call, loads ? AccessType.LOAD : AccessType.STORE, false), call.operand(0));
        this.destination = loads && isOldest
                ? Optional.of(new MemoryPort(frame, new AccessSite(call, AccessType.STORE, false), call.operand(1)))
                : Optional.empty();
    }

    @Override
    public void run() {
        int pointer = operand('p').address();
        int address = mode == Mode.BIT_REVERSED ? AddressModes.reversed(pointer) : pointer;
        MemoryPort.requireAligned(address, bytes.size());
        if (!loads) {
            operand('v').contents().copyTo(shift / Byte.SIZE, bytes, 0, bytes.size());
        }
        port.transfer(address, bytes, 0, bytes.size());
        Cell result = node.result();
        if (destination.isPresent()) {
            MemoryPort.requireAligned(operand('v').address(), bytes.size());
            destination.get().transfer(operand('v').address(), bytes, 0, bytes.size());
        } else if (loads) {
            deliver(result);
        }
        int modifier = (int) operand('m').decisive(0, "a modifier");
        // The oldest intrinsics leave the start register as they find it.
        boolean lacksStart = isOldest && AddressModes.usesStart(modifier);
        result.set(result.words.length - 1, Integer.toUnsignedLong(next(pointer, modifier)), lacksStart);
    }

    private void deliver(Cell result) {
        long value = bytes.number(0, bytes.size());
        long extended = isSigned ? WordLayout.signExtend(value, Byte.SIZE * bytes.size()) : value;
        boolean poison = false;
        for (byte mark : bytes.marks()) {
            poison |= Marks.isPoison(mark);
        }
        result.set(0, extended & WordLayout.lowBits(Math.max(Integer.SIZE, Byte.SIZE * bytes.size())), poison);
    }

    private int next(int pointer, int modifier) {
        if (mode == Mode.BIT_REVERSED) {
            return pointer + modifier;
        }
        int step = roles.contains("i") ? (int) operand('i').words[0] : AddressModes.increment(modifier) * bytes.size();
        return AddressModes.advance(
                pointer, step, modifier, roles.contains("s") ? operand('s').address() : 0);
    }

    private Cell operand(char role) {
        return node.operand(roles.indexOf(role));
    }
}
