import org.jspecify.annotations.NullMarked;

/** Proofs on the solver Z3. Only {@code hvx.prove.api} is supported. */
@NullMarked
module hvx.prove {
    requires transitive hvx.sim;
    // Static, so that a program which proves nothing need not have it.
    requires static tools.aqua.turnkey.z3;

    exports hvx.prove.api;
}
