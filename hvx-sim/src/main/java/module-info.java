import org.jspecify.annotations.NullMarked;

/** The simulator, the IR interpreter and the equivalence check. Only {@code hvx.sim.api} is supported. */
@NullMarked
module hvx.sim {
    requires transitive hvx.core;
    requires org.objectweb.asm;

    exports hvx.sim.api;
}
