package hvx.sim.engine;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.engine.RegisterSteps.ComputeVector;
import hvx.sim.engine.RegisterSteps.CopyVector;
import java.util.List;

/** How the common vector steps are compiled. By default they work on the registers' arrays, through their meanings. */
interface VectorCode {
    VectorCode PLAIN = new VectorCode() {};

    /** Starts the names of the classes. The launcher has the JVM compile some of them early. */
    default String prefix() {
        return "Code_";
    }

    /** What to compile in place of a packet's steps. */
    default List<Step> stepsFor(List<Step> packet) {
        return packet;
    }

    /** Writes what must run before a block's steps. */
    default void beginBlock(Emitter code, Block block) {}

    default void compute(Emitter code, ComputeVector step) {
        code.spill(step.a()).callOut(step);
    }

    default void copy(Emitter code, CopyVector step) {
        code.object(step.from().array(), byte[].class)
                .constant(0)
                .object(step.to().array(), byte[].class)
                .constant(0);
        code.constant(step.to().bytes())
                .call(ClassDraft.method(
                        System.class, "arraycopy", Object.class, int.class, Object.class, int.class, int.class));
    }

    default void probe(Emitter code, VectorMemorySteps.Probe step) {
        code.spill(step.place().base()).showPacket().callOut(step);
    }

    default void load(Emitter code, VectorMemorySteps.Load step) {
        code.spill(step.place().base()).showPacket().callOut(step);
    }

    default void store(Emitter code, VectorMemorySteps.Store step) {
        code.spill(step.place().base()).showPacket().callOut(step);
    }

    /** Writes what must run before the first block, once all the steps are known. */
    default void enter(Emitter code) {}

    /** Writes what must run on every way out. */
    default void leave(Emitter code) {}
}
