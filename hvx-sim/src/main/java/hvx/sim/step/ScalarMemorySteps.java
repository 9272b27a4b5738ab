package hvx.sim.step;

import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSHR;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.semantics.AddressModes;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.lang.reflect.Method;

/** The steps of scalar loads and stores, and of their addressing modes. */
public final class ScalarMemorySteps {
    public static final int FRAME_RECORD_BYTES = 8;
    public static final int CACHE_LINE_BYTES = 32;

    private static final Method ALIGNED =
            ClassDraft.method(ScalarMemorySteps.class, "aligned", AccessType.class, int.class, int.class);
    private static final Method REQUIRE =
            ClassDraft.method(Memory.class, "require", AccessType.class, int.class, int.class);
    private static final Method LOAD = ClassDraft.method(Memory.class, "load", int.class, int.class);
    private static final Method STORE = ClassDraft.method(Memory.class, "store", int.class, int.class, long.class);

    private ScalarMemorySteps() {}

    static int aligned(AccessType kind, int address, int size) {
        if ((address & (size - 1)) != 0) {
            throw misaligned(kind, address, size);
        }
        return address;
    }

    private static Fault misaligned(AccessType kind, int address, int size) {
        return new Fault(Fault.Kind.MISALIGNED, kind.describe(address, size) + " is misaligned", address);
    }

    private static StepWriter pushAligned(StepWriter code, AccessType kind, EffectiveAddress address, int size) {
        return size == 1
                ? address.push(code)
                : address.push(code.object(kind, AccessType.class))
                        .constant(size)
                        .call(ALIGNED);
    }

    /** Faults if a later step of the packet would, while nothing has changed yet. */
    public record Probe(Memory memory, AccessType kind, EffectiveAddress address, int size) implements Step {
        @Override
        public void run(int[] r) {
            memory.require(kind, aligned(kind, address.get(r), size), size);
        }

        @Override
        public void compile(StepWriter code) {
            code.showPacket().object(memory, Memory.class).object(kind, AccessType.class);
            pushAligned(code, kind, address, size).constant(size).call(REQUIRE);
        }
    }

    /** The value is extended with its sign from {@code 64 - unusedBits} bits. */
    public record Load(Memory memory, EffectiveAddress address, int size, int unusedBits, int low, int high)
            implements Step {
        @Override
        public void run(int[] r) {
            long value = memory.load(aligned(AccessType.LOAD, address.get(r), size), size) << unusedBits >> unusedBits;
            r[low] = (int) value;
            r[high] = (int) (value >>> Integer.SIZE);
        }

        @Override
        public void compile(StepWriter code) {
            code.showPacket().object(memory, Memory.class);
            pushAligned(code, AccessType.LOAD, address, size).constant(size).call(LOAD);
            if (unusedBits != 0) {
                code.constant(unusedBits).op(LSHL).constant(unusedBits).op(LSHR);
            }
            code.set(low, high);
        }
    }

    public record Store(Memory memory, EffectiveAddress address, int size, ScalarInput value) implements Step {
        @Override
        public void run(int[] r) {
            memory.store(aligned(AccessType.STORE, address.get(r), size), size, value.get(r));
        }

        @Override
        public void compile(StepWriter code) {
            code.showPacket().object(memory, Memory.class);
            pushAligned(code, AccessType.STORE, address, size)
                    .constant(size)
                    .get(value)
                    .call(STORE);
        }
    }

    /** Spreads the bytes of the temporary over halfwords. */
    public record Widen(boolean isSigned, int low, int high) implements Step {
        @Override
        public void run(int[] r) {
            int bytes = r[Slot.TEMPORARY];
            r[low] = half(bytes) | half(bytes >> 8) << Short.SIZE;
            r[high] = half(bytes >> 16) | half(bytes >> 24) << Short.SIZE;
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(Slot.TEMPORARY).interpret(this).reload(low, high);
        }

        private int half(int lowByte) {
            return isSigned ? (byte) lowByte & 0xffff : lowByte & 0xff;
        }
    }

    /** Shifts the temporary into the top of a pair. */
    public record ShiftIn(int bits, ScalarInput old, int low, int high) implements Step {
        @Override
        public void run(int[] r) {
            long value = old.get(r) >>> bits | (long) r[Slot.TEMPORARY] << (Long.SIZE - bits);
            r[low] = (int) value;
            r[high] = (int) (value >>> Integer.SIZE);
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(Slot.TEMPORARY, old.low(), old.high()).interpret(this).reload(low, high);
        }
    }

    /**
     * Steps a pointer round a buffer whose length is in the modifier. The step is the constant plus the modifier's own
     * increment field times {@code scale}.
     */
    public record AdvanceCircular(int to, int pointer, int modifier, int bufferStart, int constant, int scale)
            implements Step {
        @Override
        public void run(int[] r) {
            int bytes = constant + AddressModes.increment(r[modifier]) * scale;
            r[to] = AddressModes.advance(r[pointer], bytes, r[modifier], r[bufferStart]);
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(pointer, modifier, bufferStart).interpret(this).reload(to);
        }
    }

    /** Saves the return address, scrambled by the frame key, and the frame pointer; then moves both pointers. */
    public record AllocateFrame(Memory memory, int stack, int bytes, int newStack, int newFrame) implements Step {
        @Override
        public void run(int[] r) {
            int frame = aligned(AccessType.STORE, r[stack] - FRAME_RECORD_BYTES, FRAME_RECORD_BYTES);
            if (Integer.compareUnsigned(frame - bytes, r[Slot.FRAMELIMIT]) < 0) {
                throw new Fault(Fault.Kind.PROTECTED, "the new frame passes framelimit", frame - bytes);
            }
            memory.store(frame, FRAME_RECORD_BYTES, RegisterFile.join(r[Slot.LR] ^ r[Slot.FRAMEKEY], r[Slot.FP]));
            r[newFrame] = frame;
            r[newStack] = frame - bytes;
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(stack, Slot.FP, Slot.LR, Slot.FRAMEKEY, Slot.FRAMELIMIT)
                    .attempt(this)
                    .reload(newFrame, newStack);
        }
    }

    public record FreeFrame(Memory memory, int frame, int newFrame, int newLink, int newStack) implements Step {
        @Override
        public void run(int[] r) {
            int address = aligned(AccessType.LOAD, r[frame], FRAME_RECORD_BYTES);
            long saved = memory.load(address, FRAME_RECORD_BYTES);
            r[newFrame] = (int) saved;
            r[newLink] = (int) (saved >>> Integer.SIZE) ^ r[Slot.FRAMEKEY];
            r[newStack] = address + FRAME_RECORD_BYTES;
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(frame, Slot.FRAMEKEY).attempt(this).reload(newFrame, newLink, newStack);
        }
    }

    public record LoadLocked(Load load) implements Step {
        @Override
        public void run(int[] r) {
            int address = load.address().get(r);
            load.run(r);
            r[Slot.RESERVATION] = address + 1;
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(load.address().base()).attempt(this).reload(load.low(), load.high());
        }
    }

    /** With one thread, only another locked access or a trap takes a reservation away. */
    public record StoreLocked(Store store, int result) implements Step {
        @Override
        public void run(int[] r) {
            int address = aligned(AccessType.STORE, store.address().get(r), store.size());
            boolean isReserved = r[Slot.RESERVATION] == address + 1;
            if (isReserved) {
                store.run(r);
            }
            r[Slot.RESERVATION] = 0;
            r[result] = isReserved ? 0xff : 0;
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(
                            store.address().base(),
                            store.value().low(),
                            store.value().high())
                    .attempt(this)
                    .reload(result);
        }
    }

    public record ZeroLine(Memory memory, int pointer) implements Step {
        @Override
        public void run(int[] r) {
            int line = r[pointer] & -CACHE_LINE_BYTES;
            for (int offset = 0; offset < CACHE_LINE_BYTES; offset += Long.BYTES) {
                memory.store(line + offset, Long.BYTES, 0);
            }
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(pointer).attempt(this);
        }
    }
}
