package hvx.sim.dma;

import hvx.core.isa.HexagonOp;
import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Fault;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.set.primitive.MutableIntSet;

/**
 * One thread's DMA engine. It copies at once, in the order of the chain.
 *
 * <p>Under a check, a transfer stays under way until the code has been told that it is done, by an idle status or by a
 * done bit. The engine must then see every access. It answers "not yet" at first, so a single glance is no wait.
 */
public final class DmaEngine implements AccessObserver {
    private static final int IDLE = 0;
    private static final int RUNNING = 1;
    private static final int ERROR = 2;
    private static final int STATUS_BITS = 3;
    /** More than a loop on a done bit makes, so that such a loop waits for no later transfer. */
    private static final int BUSY_POLLS = 4;

    /** What code may not do while a transfer is under way. */
    public enum Rule {
        NONE,
        /** Touch its destination, or write its source or its descriptor. */
        EVERY_BYTE,
        /** The same, but a vector load may reach across an end of the destination, as realigned code does. */
        BUT_OVERREADS
    }

    private static final class Pending {
        final DmaDescriptor descriptor;
        boolean wasSeenUndone;

        Pending(DmaDescriptor descriptor) {
            this.descriptor = descriptor;
        }
    }

    private final DmaMemory memory;
    private final List<Pending> pending = new ArrayList<>();
    private Rule rule = Rule.NONE;
    private boolean hasFailed;
    private int polls;

    public DmaEngine(DmaMemory memory) {
        this.memory = memory;
    }

    public void enforce(Rule rule) {
        this.rule = rule;
        if (rule == Rule.NONE) {
            finish(pending.size());
        }
    }

    public void reset() {
        pending.clear();
        hasFailed = false;
        polls = 0;
    }

    /** Runs an instruction on as many of the two arguments as it has, and returns the status after it. */
    public int run(HexagonOp op, int first, int second) {
        switch (op) {
            case Y6_dmstart -> start(first);
            case Y6_dmlink -> link(first, second);
            case Y6_dmresume -> resume(first);
            case Y6_dmpoll -> finish(++polls > BUSY_POLLS ? pending.size() : 0);
            case Y6_dmwait, Y6_dmpause -> finish(pending.size());
            default -> throw new IllegalArgumentException(op + " is no DMA instruction");
        }
        int status = hasFailed ? ERROR : pending.isEmpty() ? IDLE : RUNNING;
        hasFailed &= op != HexagonOp.Y6_dmpause;
        return status;
    }

    private void link(int tail, int head) {
        if (!hasFailed) {
            memory.store(tail, Integer.BYTES, head);
            start(head);
        }
    }

    /** The state is what a pause gave: a descriptor's address, with a status in its low bits. */
    private void resume(int state) {
        hasFailed |= (state & STATUS_BITS) == ERROR;
        start(state & -DmaDescriptor.SHORT_BYTES);
    }

    private void start(int head) {
        MutableIntSet seen = IntSets.mutable.empty();
        int address = head;
        polls = 0;
        while (address != 0 && !hasFailed) {
            address = seen.add(address) ? transfer(address) : fail(address, "is in a chain that never ends");
        }
    }

    /** Returns the next descriptor. */
    private int transfer(int address) {
        if (address % DmaDescriptor.SHORT_BYTES != 0) {
            return fail(address, "is not aligned to its size");
        }
        DmaDescriptor descriptor = DmaDescriptor.read(address, memory);
        if (address % descriptor.bytes() != 0) {
            return fail(address, "is not aligned to its size");
        } else if (descriptor.source().wraps() || descriptor.destination().wraps()) {
            return fail(address, "reaches past the end of memory");
        }
        descriptor.copy(memory);
        pending.add(new Pending(descriptor));
        finish(rule == Rule.NONE ? 1 : 0);
        return descriptor.next();
    }

    /** The hardware only changes its status, which leaves code that polls a done bit spinning. A check says why. */
    private int fail(int descriptor, String why) {
        if (rule != Rule.NONE) {
            throw new Fault(
                    Fault.Kind.OUT_OF_BOUNDS, "the DMA descriptor at 0x%08x %s".formatted(descriptor, why), descriptor);
        }
        hasFailed = true;
        return 0;
    }

    /** Ends the oldest transfers. */
    private void finish(int count) {
        List<Pending> done = pending.subList(0, count);
        for (Pending each : done) {
            int flags = each.descriptor.address() + DmaDescriptor.DONE_BYTE;
            memory.store(flags, 1, memory.load(flags, 1) | DmaDescriptor.DONE_BIT);
            polls = 0;
        }
        done.clear();
    }

    @Override
    public void access(AccessType kind, int address, int size, long maskLow, long maskHigh) {
        if (pending.isEmpty() || kind.isDma()) {
            return;
        } else if (!kind.isStore() && !kind.isVector()) {
            look(address, size);
        }
        AccessObserver.forEachRun(size, maskLow, maskHigh, (start, count) -> {
            for (Pending each : pending) {
                requireClear(each.descriptor, kind, address, size, start, count);
            }
        });
    }

    /** The second look at a done bit finds it set. Transfers end in order, so the earlier ones are done too. */
    private void look(int address, int size) {
        int done = 0;
        for (int index = 0; index < pending.size(); index++) {
            Pending each = pending.get(index);
            if (Integer.compareUnsigned(each.descriptor.address() + DmaDescriptor.DONE_BYTE - address, size) < 0) {
                done = each.wasSeenUndone ? index + 1 : done;
                each.wasSeenUndone = true;
            }
        }
        finish(done);
    }

    /** Checks one run of the enabled bytes of an access. */
    private void requireClear(DmaDescriptor transfer, AccessType kind, int address, int size, int start, int count) {
        boolean isOverread = rule == Rule.BUT_OVERREADS
                && kind.isVector()
                && !kind.isStore()
                && !transfer.destination().encloses(address, size);
        String part = "destination";
        int hit = isOverread ? -1 : transfer.destination().firstIn(address + start, count);
        if (hit < 0 && kind.isStore()) {
            part = "source";
            hit = transfer.source().firstIn(address + start, count);
        }
        if (hit < 0 && kind.isStore()) {
            part = "descriptor";
            hit = transfer.settings().firstIn(address + start, count);
        }
        if (hit >= 0) {
            String what = "%s touches the %s of a DMA transfer before the wait that covers it (descriptor at 0x%08x)"
                    .formatted(kind.describe(address, size), part, transfer.address());
            throw new Fault(Fault.Kind.OUT_OF_BOUNDS, what, address + start + hit);
        }
    }
}
