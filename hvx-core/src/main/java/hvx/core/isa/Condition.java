package hvx.core.isa;

/** The scalar predicate on which an instruction depends, if any. */
record Condition(int predicate, boolean negated, boolean isNew) {
    private static final Condition ALWAYS = new Condition(-1, false, false);

    static Condition of(Instruction instruction) {
        return instruction.form().guard().orElse(null) instanceof Guard.Predicate guard
                ? new Condition(
                        instruction.value(guard.predicate()),
                        guard.negated(),
                        guard.predicate().isNew())
                : ALWAYS;
    }

    boolean isAlways() {
        return predicate < 0;
    }

    /** Whether both test the same predicate in the same sense. */
    boolean agreesWith(Condition other) {
        return predicate == other.predicate && negated == other.negated;
    }
}
