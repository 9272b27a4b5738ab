package hvx.sim.step;

import static hvx.sim.state.Slot.LC0;
import static hvx.sim.state.Slot.LC1;
import static hvx.sim.state.Slot.NEXT_PC;
import static hvx.sim.state.Slot.PROLOGUE;
import static hvx.sim.state.Slot.SA0;
import static hvx.sim.state.Slot.SA1;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;

import hvx.core.isa.HexagonOp;
import hvx.sim.memory.Fault;
import hvx.sim.state.Host;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import org.objectweb.asm.Label;

/** The steps that steer execution, and those that keep the control registers. */
public final class ControlSteps {
    private static final int P3 = Slot.P0 + 3;

    private ControlSteps() {}

    record Guarded(int condition, int expected, Step step) implements Step {
        @Override
        public void run(int[] r) {
            if ((r[condition] & 1) == expected) {
                step.run(r);
            }
        }

        @Override
        public void compile(StepWriter code) {
            code.when(condition, expected, () -> step.compile(code));
        }
    }

    /** Two instructions write one register, which is legal as long as their predicates keep them apart. */
    public record RefuseBoth(StepCondition first, StepCondition second, String register) implements Step {
        @Override
        public void run(int[] r) {
            if (first.holds(r) && second.holds(r)) {
                throw new Fault(Fault.Kind.ILLEGAL_PACKET, "two instructions of the packet write " + register);
            }
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(first.slot(), second.slot()).attempt(this);
        }
    }

    /** With both ends on one packet, the outer loop goes round only when the inner one is done. */
    public record EndLoops(boolean endsInner, boolean endsOuter) implements Step {
        @Override
        public void run(int[] r) {
            if (endsInner && r[PROLOGUE] != 0 && --r[PROLOGUE] == 0) {
                r[P3] = 0xff;
            }
            if (endsInner && Integer.compareUnsigned(r[LC0], 1) > 0) {
                r[LC0]--;
                r[NEXT_PC] = r[SA0];
            } else if (endsOuter && Integer.compareUnsigned(r[LC1], 1) > 0) {
                r[LC1]--;
                r[NEXT_PC] = r[SA1];
            }
        }

        @Override
        public void compile(StepWriter code) {
            Label done = new Label();
            if (endsInner) {
                Label counted = new Label();
                code.get(PROLOGUE)
                        .jump(IFEQ, counted)
                        .decrement(PROLOGUE)
                        .get(PROLOGUE)
                        .jump(IFNE, counted);
                code.constant(0xff).set(P3).place(counted);
                goRound(code, SA0, LC0, done);
            }
            if (endsOuter) {
                goRound(code, SA1, LC1, done);
            }
            code.place(done);
        }

        private static void goRound(StepWriter code, int start, int count, Label done) {
            Label over = new Label();
            code.get(count).mask(~1).jump(IFEQ, over);
            code.decrement(count).get(start).set(NEXT_PC).jump(GOTO, done).place(over);
        }
    }

    /** Meanings keep USR in the status. This makes it a word, for a packet that names it. */
    public record FetchStatus(RegisterFile registers) implements Step {
        @Override
        public void run(int[] r) {
            r[Slot.USR] = registers.word(Slot.USR);
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(PROLOGUE).interpret(this).reload(Slot.USR);
        }
    }

    public record CommitStatus(RegisterFile registers) implements Step {
        @Override
        public void run(int[] r) {
            registers.setWord(Slot.USR, r[Slot.USR]);
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(Slot.USR).interpret(this).reload(PROLOGUE);
        }
    }

    /** Brings a pair of counter registers up to date. */
    public record FetchCounter(int low, LongSupplier counter) implements Step {
        @Override
        public void run(int[] r) {
            long count = counter.getAsLong();
            r[low] = (int) count;
            r[low + 1] = (int) (count >>> Integer.SIZE);
        }

        @Override
        public boolean needsEngine() {
            return true;
        }
    }

    public record Dma(Host host, HexagonOp op, int first, int second, int status) implements Step {
        @Override
        public void run(int[] r) {
            r[status] = host.dma().run(op, r[first], r[second]);
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(first, second).showPacket().callOut(this).reload(status);
        }
    }

    public record Trap(Host host, int number) implements Step {
        @Override
        public void run(int[] r) {
            r[Slot.RESERVATION] = 0;
            host.trap(number);
        }

        @Override
        public boolean needsEngine() {
            return true;
        }
    }

    public record HostCode(IntSupplier code) implements Step {
        @Override
        public void run(int[] r) {
            r[NEXT_PC] = code.getAsInt();
        }

        @Override
        public boolean needsEngine() {
            return true;
        }
    }
}
