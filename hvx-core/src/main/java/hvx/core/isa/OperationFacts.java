package hvx.core.isa;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.meaning.Meaning;
import java.util.List;
import java.util.Optional;

/** What the tables say of an operation. The constants are generated, so their methods are here. */
public sealed interface OperationFacts permits HexagonOp {
    /** Its first form, which it must have. */
    default Form form() {
        return findForm().orElseThrow(() -> new IllegalArgumentException(this + " has no form"));
    }

    /** An intrinsic that loads or stores gives that form; other spellings and pseudo-instructions have none. */
    default Optional<Form> findForm() {
        return row().form();
    }

    /** The forms that bear its name, duplex halves aside. */
    default List<Form> forms() {
        return InstructionTable.formsOf((HexagonOp) this);
    }

    /** That of its first form, from which to find the others. */
    default FormKey key() {
        return form().key();
    }

    default Unit unit() {
        return row().unit();
    }

    default boolean isVector() {
        return unit().isVector();
    }

    default Cpu since() {
        return row().since();
    }

    default boolean existsOn(Target target) {
        return unit().version(target).isAtLeast(since());
    }

    default boolean has(Property property) {
        return row().properties().contains(property);
    }

    default boolean touchesMemory() {
        return has(Property.READS) || has(Property.WRITES) || has(Property.ORDERED) || has(Property.PREFETCH);
    }

    default StatusUse statusUse() {
        return row().statusUse();
    }

    /** The registers that it writes without naming them. */
    default List<Register> implicitWrites() {
        return row().implicitWrites();
    }

    /**
     * The least w such that rotating every vector operand, each half of a pair and every vector predicate by a multiple
     * of w bytes rotates the result alike; 0 if it crosses lanes, touches memory or is scalar.
     */
    default int laneBytes() {
        return row().laneBytes();
    }

    /** What a scalar operation compares, or the lanes of the first vector that a vector operation only reads. */
    default LaneType lanes() {
        for (Operand operand : findForm().map(Form::arguments).orElse(List.of())) {
            if (operand.kind().holdsVectors() && operand.role() == Operand.Role.READ) {
                return operand.lanes();
            }
        }
        return row().lanes();
    }

    /** Whether its result is also an argument. */
    default boolean accumulates() {
        List<Operand> results = findForm().map(Form::results).orElse(List.of());
        return !results.isEmpty() && results.get(0).role().reads();
    }

    /** The same operation with its vectors' lanes scaled so that {@link #lanes} has this many bits. */
    default Optional<HexagonOp> findForLanes(int bits) {
        return FormFamilies.resized(form(), lanes().bits(), bits);
    }

    default HexagonOp forLanes(int bits) {
        return findForLanes(bits)
                .orElseThrow(() -> new IllegalArgumentException(this + " has no " + bits + "-bit kin"));
    }

    /** The vector operation that adds the same result to an accumulator. */
    default Optional<HexagonOp> accumulating() {
        return FormFamilies.accumulating(form());
    }

    /** What a remark calls it, such as {@code vmux}. */
    default String shortName() {
        String name = toString();
        return name.substring(name.indexOf('_') + 1);
    }

    /** The expression in its row. Floats, accesses, branches and a few odd ones have none. */
    default Optional<Meaning> meaning(int vectorBytes) {
        MeaningText text = InstructionTable.meaningOf((HexagonOp) this);
        return text == null ? Optional.empty() : text.meaning(vectorBytes);
    }

    /** What a qfloat operation computes before v79. From then on its {@link #javaMeaning} holds. */
    default Optional<Meaning> meaningBeforeV79(int vectorBytes) {
        MeaningText text = InstructionTable.meaningOf((HexagonOp) this);
        return text == null ? Optional.empty() : text.meaningBeforeV79(vectorBytes);
    }

    /** The call of one of the simulator's methods that stands in its row in place of an expression. */
    default Optional<String> javaMeaning() {
        MeaningText text = InstructionTable.meaningOf((HexagonOp) this);
        return text == null ? Optional.empty() : text.call();
    }

    private OperationRow row() {
        return InstructionTable.row((HexagonOp) this);
    }
}
