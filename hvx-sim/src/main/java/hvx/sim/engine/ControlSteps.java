package hvx.sim.engine;

import static hvx.sim.engine.Slots.LC0;
import static hvx.sim.engine.Slots.LC1;
import static hvx.sim.engine.Slots.NEXT_PC;
import static hvx.sim.engine.Slots.SA0;
import static hvx.sim.engine.Slots.SA1;

import hvx.sim.memory.Fault;
import hvx.sim.semantics.Status;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;

/** The steps that steer execution, and those that keep the control registers. */
final class ControlSteps {
    /** Where USR counts the iterations that a pipelined loop has left before it sets p3. */
    private static final int LOOP_CONFIG_SHIFT = 8;

    private static final int LOOP_CONFIG_MASK = 3 << LOOP_CONFIG_SHIFT;

    private ControlSteps() {}

    record Guarded(int condition, int expected, Step step) implements Step {
        @Override
        public void run(int[] r) {
            if ((r[condition] & 1) == expected) {
                step.run(r);
            }
        }
    }

    /** Two instructions write one register, which is legal as long as their predicates keep them apart. */
    record RefuseBoth(Condition first, Condition second, String register) implements Step {
        @Override
        public void run(int[] r) {
            if (first.holds(r) && second.holds(r)) {
                throw new Fault(Fault.Kind.ILLEGAL_PACKET, "two instructions of the packet write " + register);
            }
        }
    }

    record ConfigureLoop(Status status, int prologueIterations) implements Step {
        @Override
        public void run(int[] r) {
            status.setUsr((status.usr() & ~LOOP_CONFIG_MASK) | prologueIterations << LOOP_CONFIG_SHIFT);
        }
    }

    /** With both ends on one packet, the outer loop goes round only when the inner one is done. */
    record EndLoops(Status status, boolean endsInner, boolean endsOuter) implements Step {
        @Override
        public void run(int[] r) {
            if (endsInner && (status.usr() & LOOP_CONFIG_MASK) != 0) {
                countPrologue(r);
            }
            if (endsInner && Integer.compareUnsigned(r[LC0], 1) > 0) {
                r[LC0]--;
                r[NEXT_PC] = r[SA0];
            } else if (endsOuter && Integer.compareUnsigned(r[LC1], 1) > 0) {
                r[LC1]--;
                r[NEXT_PC] = r[SA1];
            }
        }

        private void countPrologue(int[] r) {
            status.setUsr(status.usr() - (1 << LOOP_CONFIG_SHIFT));
            if ((status.usr() & LOOP_CONFIG_MASK) == 0) {
                r[Slots.P0 + 3] = 0xff;
            }
        }
    }

    /** Meanings keep USR in the status. This makes it a word, for a packet that names it. */
    record FetchStatus(Status status) implements Step {
        @Override
        public void run(int[] r) {
            r[Slots.USR] = status.usr();
        }
    }

    record CommitStatus(Status status) implements Step {
        @Override
        public void run(int[] r) {
            status.setUsr(r[Slots.USR]);
        }
    }

    /** Brings a pair of counter registers up to date. */
    record FetchCounter(int low, LongSupplier counter) implements Step {
        @Override
        public void run(int[] r) {
            long count = counter.getAsLong();
            r[low] = (int) count;
            r[low + 1] = (int) (count >>> Integer.SIZE);
        }
    }

    record Trap(Host host, int number) implements Step {
        @Override
        public void run(int[] r) {
            r[Slots.RESERVATION] = 0;
            host.trap(number);
        }
    }

    record HostCode(IntSupplier code) implements Step {
        @Override
        public void run(int[] r) {
            r[NEXT_PC] = code.getAsInt();
        }
    }
}
