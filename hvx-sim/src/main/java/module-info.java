import org.jspecify.annotations.NullMarked;

/** The simulator, the IR interpreter and the equivalence check. Only {@code hvx.sim.api} is supported. */
@NullMarked
module hvx.sim {
    requires transitive hvx.core;
    requires org.objectweb.asm;

    exports hvx.sim.api;
    exports hvx.sim.link to
            hvx.prove;
    exports hvx.sim.memory to
            hvx.prove;
    exports hvx.sim.interpreter.state to
            hvx.prove;
    exports hvx.sim.interpreter.value to
            hvx.prove;
    exports hvx.sim.verify to
            hvx.prove;
    exports hvx.sim.verify.candidate to
            hvx.prove;
    exports hvx.sim.verify.trial to
            hvx.prove;
}
