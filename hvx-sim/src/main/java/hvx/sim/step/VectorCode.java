package hvx.sim.step;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.step.RegisterSteps.ComputeVector;
import hvx.sim.step.RegisterSteps.CopyVector;
import java.util.List;
import org.objectweb.asm.Label;

/** How the common vector steps are compiled. By default they work on the registers' arrays, through their meanings. */
public interface VectorCode {
    VectorCode PLAIN = new VectorCode() {};

    /** Starts the names of the classes. The launcher has the JVM compile some of them early. */
    default String prefix() {
        return "Code_";
    }

    /** What to compile in place of a packet's steps. */
    default List<Step> stepsFor(List<Step> packet) {
        return packet;
    }

    /** Writes what must run before a block's steps. It may jump to the exit, and so leave the block undone. */
    default void beginBlock(StepWriter code, PacketBlock block, Label exit) {}

    /** Writes what must run after them. */
    default void endBlock(StepWriter code) {}

    default void compute(StepWriter code, ComputeVector step) {
        code.spill(step.a()).callOut(step);
    }

    default void copy(StepWriter code, CopyVector step) {
        code.object(step.from().array(), byte[].class)
                .constant(0)
                .object(step.to().array(), byte[].class)
                .constant(0);
        code.constant(step.to().bytes())
                .call(ClassDraft.method(
                        System.class, "arraycopy", Object.class, int.class, Object.class, int.class, int.class));
    }

    default void probe(StepWriter code, VectorMemorySteps.Probe step) {
        code.spill(step.place().base()).showPacket().callOut(step);
    }

    default void load(StepWriter code, VectorMemorySteps.Load step) {
        code.spill(step.place().base()).showPacket().callOut(step);
    }

    default void store(StepWriter code, VectorMemorySteps.Store step) {
        code.spill(step.place().base()).showPacket().callOut(step);
    }

    /** Writes what must run before the first block, once all the steps are known. */
    default void enter(StepWriter code) {}

    /** Writes what must run on every way out. */
    default void leave(StepWriter code) {}
}
