package hvx.sim.simd;

import hvx.core.meaning.Meaning;
import hvx.core.meaning.ValueKind;
import hvx.sim.semantics.Computation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The formulas for the results of one operation. */
public final class Recipe {
    /** A longer formula is not worth its warm-up. */
    private static final int MAX_PARTS = 300;

    private static final Map<Computation, Optional<Recipe>> KNOWN = new ConcurrentHashMap<>();

    private final String name;
    private final int vectorBytes;
    private final List<Formula> results;

    private Recipe(String name, int vectorBytes, List<Formula> results) {
        this.name = name;
        this.vectorBytes = vectorBytes;
        this.results = results;
    }

    /** All machines share the recipes. */
    public static Optional<Recipe> find(Computation computation) {
        return KNOWN.computeIfAbsent(
                computation, unused -> computation.meaning().flatMap(meaning -> derive(computation, meaning)));
    }

    private static Optional<Recipe> derive(Computation computation, Meaning meaning) {
        List<ValueKind> arguments = meaning.arguments();
        int vectors = FormulaLowering.vectorsBefore(arguments, arguments.size());
        List<ValueKind> scalars = arguments.stream().filter(ValueKind::isScalar).toList();
        if (meaning.results().get(0).isScalar()
                || vectors > HostKernel.OPERANDS
                || !(scalars.isEmpty() || scalars.equals(List.of(ValueKind.WORD)))) {
            return Optional.empty();
        }
        List<Formula> results = meaning.assignments().stream()
                .flatMap(assignment -> FormulaLowering.lower(meaning, assignment).stream())
                .filter(formula -> formula.parts().size() <= MAX_PARTS)
                .toList();
        int vectorBytes = meaning.assignments().get(0).target().bits() / Byte.SIZE;
        return results.size() == meaning.assignments().size()
                ? Optional.of(new Recipe(computation.op().name(), vectorBytes, results))
                : Optional.empty();
    }

    /** One for each vector that is written. */
    public List<Formula> results() {
        return results;
    }

    String name() {
        return name;
    }

    int vectorBytes() {
        return vectorBytes;
    }

    /** Whether an operand is still needed once a result has been written. */
    public boolean readsAfter(int result, int operand) {
        return results.stream().skip(result + 1L).anyMatch(later -> later.parts()
                .contains(new Formula.Operand(operand)));
    }
}
