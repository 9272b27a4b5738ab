package hvx.sim.step;

import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LUSHR;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.Label;

/**
 * What steps compile themselves with. Each slot lives in a local variable while the method runs.
 *
 * <p>A rare step has no code of its own: it spills the slots that it reads, runs as in the interpreter, and reloads those
 * that it wrote. Its fields are constants to the JVM, so even that is specialized.
 */
public final class StepWriter {
    private static final Method RUN = ClassDraft.method(Step.class, "run", int[].class);
    private static final Method RUN_APART = ClassDraft.method(StepWriter.class, "runApart", Step[].class, int[].class);
    private static final Method PAIR = ClassDraft.method(RegisterFile.class, "join", int.class, int.class);

    public final ClassDraft<Runnable> draft;
    public final VectorCode vectors;

    private final int[] words;
    private final Map<Integer, Integer> locals = new TreeMap<>();
    private final SortedSet<Integer> written = new TreeSet<>();
    private int packet;

    public StepWriter(String name, int[] words, VectorCode vectors) {
        this.draft = new ClassDraft<>(MethodHandles.lookup(), Runnable.class, name);
        this.words = words;
        this.vectors = vectors;
    }

    /** Says which packet the next steps belong to. */
    public void beginPacket(int address) {
        packet = address;
    }

    /** Makes PC current, for a fault or an observer to find. */
    public StepWriter showPacket() {
        return array(Slot.PC).constant(packet).op(IASTORE);
    }

    public StepWriter constant(int value) {
        draft.push(value);
        return this;
    }

    public StepWriter object(Object value, Class<?> type) {
        draft.push(value, type);
        return this;
    }

    public StepWriter op(int opcode) {
        draft.code().visitInsn(opcode);
        return this;
    }

    public StepWriter call(Method method) {
        draft.call(method);
        return this;
    }

    public StepWriter jump(int opcode, Label target) {
        draft.code().visitJumpInsn(opcode, target);
        return this;
    }

    public StepWriter place(Label label) {
        draft.code().visitLabel(label);
        return this;
    }

    public StepWriter local(int opcode, int local) {
        draft.code().visitVarInsn(opcode, local);
        return this;
    }

    public StepWriter get(int slot) {
        return slot == Slot.ZERO ? constant(0) : local(ILOAD, localOf(slot));
    }

    public StepWriter sum(int slot, int constant) {
        if (slot == Slot.ZERO) {
            return constant(constant);
        }
        return constant == 0 ? get(slot) : get(slot).constant(constant).op(IADD);
    }

    /** Pushes a {@code long}, whose upper half means nothing unless the input is a pair. */
    public StepWriter get(ScalarInput input) {
        return input.isPair()
                ? get(input.high()).sum(input.low(), input.constant()).call(PAIR)
                : sum(input.low(), input.constant()).op(I2L);
    }

    public StepWriter mask(int mask) {
        return mask == -1 ? this : constant(mask).op(IAND);
    }

    public StepWriter set(int slot) {
        written.add(slot);
        return local(ISTORE, localOf(slot));
    }

    /** Pops a {@code long} into two slots. */
    public StepWriter set(int low, int high) {
        if (high != Slot.DISCARD) {
            op(DUP2).constant(Integer.SIZE).op(LUSHR).op(L2I).set(high);
        }
        return op(L2I).set(low);
    }

    public StepWriter decrement(int slot) {
        written.add(slot);
        draft.code().visitIincInsn(localOf(slot), -1);
        return this;
    }

    /** Runs the body if the lowest bit of a slot has the expected value. */
    void when(int slot, int expected, Runnable body) {
        Label skip = new Label();
        get(slot).mask(1).jump(expected == 0 ? IFNE : IFEQ, skip);
        body.run();
        place(skip);
    }

    public StepWriter spill(int... slots) {
        for (int slot : slots) {
            if (slot != Slot.ZERO) {
                array(slot).get(slot).op(IASTORE);
            }
        }
        return this;
    }

    /** For a step that cannot fault. */
    StepWriter interpret(Step step) {
        return object(step, Step.class).object(words, int[].class).call(RUN);
    }

    /**
     * For a step with much work of its own, which would cost the JVM more to inline than that saves. It does not inline
     * a call whose one site has seen many classes.
     */
    public StepWriter callOut(Step step) {
        return object(new Step[] {step}, Step[].class)
                .object(words, int[].class)
                .call(RUN_APART);
    }

    public static void runApart(Step[] step, int[] r) {
        step[0].run(r);
    }

    public StepWriter attempt(Step step) {
        return showPacket().interpret(step);
    }

    StepWriter reload(int... slots) {
        for (int slot : slots) {
            array(slot).op(IALOAD).set(slot);
        }
        return this;
    }

    /** Fills every local that the code so far has used. */
    public void loadSlots() {
        locals.forEach((slot, local) -> array(slot).op(IALOAD).local(ISTORE, local));
    }

    /** Writes back what the code so far may have changed, as far as it outlasts a packet. */
    public void storeSlots() {
        written.stream().filter(Slot::outlastsPacket).forEach(this::spill);
    }

    private StepWriter array(int slot) {
        return object(words, int[].class).constant(slot);
    }

    private int localOf(int slot) {
        return locals.computeIfAbsent(slot, unused -> draft.newLocal());
    }
}
