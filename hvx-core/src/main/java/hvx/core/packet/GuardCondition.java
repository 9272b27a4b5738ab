package hvx.core.packet;

import hvx.core.isa.Guard;

/** The scalar predicate on which an instruction depends, if any. */
record GuardCondition(int predicate, boolean negated, boolean isNew) {
    private static final GuardCondition ALWAYS = new GuardCondition(-1, false, false);

    static GuardCondition of(PacketInstruction instruction) {
        return instruction.form().guard().orElse(null) instanceof Guard.Predicate guard
                ? new GuardCondition(
                        instruction.value(guard.predicate()),
                        guard.negated(),
                        guard.predicate().isNew())
                : ALWAYS;
    }

    boolean isAlways() {
        return predicate < 0;
    }

    /** Whether both test the same predicate in the same sense. */
    boolean agreesWith(GuardCondition other) {
        return predicate == other.predicate && negated == other.negated;
    }
}
