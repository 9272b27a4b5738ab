package hvx.sim.step;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Fault;
import hvx.sim.operand.HiddenBits;
import hvx.sim.state.Slot;
import hvx.sim.step.VectorMemorySteps.Place;
import java.lang.reflect.Method;

/** The steps that keep up the hidden bits of vectors from v79 on, and those that check what becomes of them. */
public final class HiddenBitSteps {
    private static final Method RESET = ClassDraft.method(HiddenBits.class, "reset");
    private static final Method COPY = ClassDraft.method(HiddenBits.class, "copyFrom", HiddenBits.class);

    private HiddenBitSteps() {}

    public record Reset(HiddenBits bits) implements Step {
        @Override
        public void run(int[] r) {
            bits.reset();
        }

        @Override
        public void compile(StepWriter code) {
            code.object(bits, HiddenBits.class).call(RESET);
        }
    }

    /** Goes with the copy that commits or keeps a register. */
    public record Copy(HiddenBits to, HiddenBits from) implements Step {
        @Override
        public void run(int[] r) {
            to.copyFrom(from);
        }

        @Override
        public void compile(StepWriter code) {
            code.object(to, HiddenBits.class).object(from, HiddenBits.class).call(COPY);
        }
    }

    private interface Checking extends Step {
        @Override
        default void compile(StepWriter code) {
            code.showPacket().callOut(this);
        }
    }

    public record NoteSaved(HiddenBits bits) implements Checking {
        @Override
        public void run(int[] r) {
            bits.noteSaved();
        }
    }

    public record NoteSource(HiddenBits to, HiddenBits from, boolean isCopy) implements Checking {
        @Override
        public void run(int[] r) {
            to.noteSource(from, isCopy, r[Slot.PC]);
        }
    }

    public record RefuseLost(HiddenBits bits, int register) implements Checking {
        @Override
        public void run(int[] r) {
            if (bits.areLost()) {
                throw refusal("v%d is read as a qfloat, and the packet at 0x%08x dropped its hidden bits"
                        .formatted(register, bits.lostAt()));
            }
        }
    }

    /** What an operation left is let through, since it may hold only lanes of an operand that did not matter. */
    public record RefuseStore(HiddenBits bits, int register, Place place, boolean onlyOnStack) implements Step {
        @Override
        public void run(int[] r) {
            boolean isRaw = bits.state() == HiddenBits.State.HELD || bits.state() == HiddenBits.State.LEFT_BY_COPY;
            if (isRaw && (!onlyOnStack || isOnStack(place.unobserved(r)))) {
                throw refusal("the qfloat in v" + register + " is stored without its hidden bits");
            }
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(place.base()).showPacket().callOut(this);
        }

        private static boolean isOnStack(int address) {
            return Integer.compareUnsigned(address - AddressSpace.STACK, AddressSpace.STACK_BYTES) < 0;
        }
    }

    private static Fault refusal(String what) {
        return new Fault(Fault.Kind.HIDDEN_BITS, what + "; convert it to sf or hf first");
    }
}
