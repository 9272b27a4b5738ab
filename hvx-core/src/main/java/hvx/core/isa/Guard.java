package hvx.core.isa;

/** The condition under which an instruction takes effect. */
public sealed interface Guard {
    boolean negated();

    /** {@code if (Pu)} or {@code if (Pu.new)}: the lowest bit of a scalar predicate. */
    record Predicate(Operand predicate, boolean negated) implements Guard {}

    /** {@code if (Qv)} on a vector store: one bit for each byte. */
    record Mask(Operand mask, boolean negated) implements Guard {}

    /** The test of a jump that does its own compare. Either side may be an immediate. */
    record Comparison(HexagonOp operation, Operand left, Operand right, boolean negated) implements Guard {}
}
