package hvx.sim.interpreter.access;

import hvx.core.ir.Argument;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.state.Environment;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.memory.AccessType;
import java.util.Arrays;
import java.util.Optional;

/** Calls that copy, fill or compare a stretch of memory. */
public final class BulkAccesses {
    /** Moving this many bytes counts as one step. */
    private static final int MAX_BYTES = 1 << 28;

    private final Activation frame;
    private final Instruction call;

    public BulkAccesses(Activation frame, Instruction call) {
        this.frame = frame;
        this.call = call;
    }

    public Optional<Runnable> decode(CellOperation node) {
        if (node.operands().size() < 3) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (node.intrinsic()) {
                    case MEMCPY, MEMCPY_INLINE -> copy(node, false);
                    case MEMMOVE -> copy(node, true);
                    case MEMSET, MEMSET_INLINE -> fill(node);

                    default -> null;
                });
    }

    /** Gives a {@code byval} parameter its own copy. */
    public Runnable copyByValue(Argument parameter, Type type) {
        Cell pointer = frame.cell(parameter);
        MarkedBytes bytes = new MarkedBytes(frame.blank(type).shape.bytes);
        return () -> {
            Environment environment = frame.execution.environment();
            environment.read(
                    new AccessSite(call, AccessType.BULK_LOAD, false), pointer.address(), bytes, 0, bytes.size());
            int copy = frame.execution.allocate(
                    bytes.size(), Math.max(8, parameter.attributes().alignment()));
            environment.write(new AccessSite(call, AccessType.BULK_STORE, false), copy, bytes, 0, bytes.size());
            pointer.set(0, Integer.toUnsignedLong(copy), false);
        };
    }

    private Runnable copy(CellOperation node, boolean mayOverlap) {
        boolean ordered = node.operands().size() > 3 && node.immediate(3) != 0;
        MemoryPort source = port(AccessType.BULK_LOAD, 1, ordered);
        MemoryPort destination = port(AccessType.BULK_STORE, 0, ordered);
        return () -> {
            MarkedBytes bytes = buffer(node);
            if (bytes.size() > 0) {
                int from = address(node, 1);
                int to = address(node, 0);
                if (!mayOverlap && from != to && Math.abs((long) (to - from)) < bytes.size()) {
                    throw Halt.undefined("memcpy's source and destination overlap");
                }
                source.transfer(from, bytes, 0, bytes.size());
                destination.transfer(to, bytes, 0, bytes.size());
            }
        };
    }

    private Runnable fill(CellOperation node) {
        MemoryPort destination = port(AccessType.BULK_STORE, 0, node.operands().size() > 3 && node.immediate(3) != 0);
        return () -> {
            MarkedBytes bytes = buffer(node);
            if (bytes.size() > 0) {
                Arrays.fill(bytes.bytes(), (byte) node.operand(1).words[0]);
                bytes.poison(0, node.operand(1).hasPoison() ? bytes.size() : 0);
                destination.transfer(address(node, 0), bytes, 0, bytes.size());
            }
        };
    }

    /** It may read all the bytes. The result is the first difference, as the simulator's library gives it. */
    Runnable compare(CellOperation node) {
        MemoryPort left = port(AccessType.BULK_LOAD, 0, false);
        MemoryPort right = port(AccessType.BULK_LOAD, 1, false);
        return () -> {
            MarkedBytes one = buffer(node);
            MarkedBytes other = new MarkedBytes(one.size());
            if (one.size() > 0) {
                left.transfer(address(node, 0), one, 0, one.size());
                right.transfer(address(node, 1), other, 0, one.size());
            }
            int difference = 0;
            boolean poison = false;
            for (int at = 0; at < one.size() && difference == 0; at++) {
                difference = Byte.compareUnsigned(one.bytes()[at], other.bytes()[at]);
                poison |= Marks.isPoison(one.marks()[at]) || Marks.isPoison(other.marks()[at]);
            }
            node.result().set(0, Integer.toUnsignedLong(difference), poison);
        };
    }

    /** Also gives the result of the C library's function, which is its destination. */
    private MarkedBytes buffer(CellOperation node) {
        long size = node.operand(2).decisive(0, "a length");
        frame.execution.chargeForBytes(size);
        if (size > MAX_BYTES) {
            throw Halt.unsupported(node.name() + " of more than " + (MAX_BYTES >> 20) + " MiB");
        } else if (node.result().type() instanceof Type.Pointer) {
            node.result().copyFrom(node.operand(0));
        }
        return new MarkedBytes((int) size);
    }

    private int address(CellOperation node, int index) {
        int address = node.operand(index).address();
        MemoryPort.requireAligned(
                address, call.detail(Detail.Call.class).arguments().get(index).alignment());
        return address;
    }

    private MemoryPort port(AccessType kind, int pointer, boolean ordered) {
        return new MemoryPort(frame, new AccessSite(call, kind, ordered), call.operand(pointer));
    }
}
