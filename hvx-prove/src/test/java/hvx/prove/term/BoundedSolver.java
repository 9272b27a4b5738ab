package hvx.prove.term;

import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Global;
import com.microsoft.z3.Params;
import com.microsoft.z3.Status;
import com.microsoft.z3.Tactic;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;

/** Asks Z3 about bits with a fixed effort, which is counted in its own steps and so is the same on any machine. */
public final class BoundedSolver implements AutoCloseable {
    private static final int EFFORT = Integer.getInteger("hvx.effort", 2_000_000);
    private static final int EASY = 20_000;

    /** A multiplier that does not yield soon seldom does. */
    private static final int EFFORT_WITH_PRODUCTS = EFFORT / 10;

    private final Context shared;

    public BoundedSolver() {
        liftMemoryLimit();
        this.shared = new Context();
    }

    /** It is the whole process's, so an earlier test may have left one. */
    static void liftMemoryLimit() {
        Global.setParameter("memory_max_size", "0");
    }

    /**
     * Values under which it holds, if there are any. Throws {@link Unknown} if the effort does not suffice. Z3's way depends
     * on what its context has seen, so a query that is not easy gets a new one.
     */
    public Optional<Valuation> find(BitVector wish) {
        if (has(wish, FormulaKind.QUOTIENT)
                ? isImpossibleInIntegers(wish, EFFORT)
                : has(wish, FormulaKind.PRODUCT) && isImpossibleInIntegers(wish, EASY)) {
            return Optional.empty();
        }
        try {
            return find(shared, wish, EASY);
        } catch (Unknown notEasy) {
            try (Context own = new Context()) {
                return find(own, wish, has(wish, FormulaKind.PRODUCT) ? EFFORT_WITH_PRODUCTS : EFFORT);
            }
        }
    }

    private static boolean has(BitVector formula, FormulaKind kind) {
        return formula.parts().stream().anyMatch(part -> part.is(kind));
    }

    /** A division by a constant is linear there, and products are multiplied out. */
    private static boolean isImpossibleInIntegers(BitVector wish, int effort) {
        try (Context z3 = new Context()) {
            return check(z3, z3.mkSimpleSolver(), new Z3Integers(z3, List.of(wish)).query(), effort)
                    == Status.UNSATISFIABLE;
        }
    }

    private static Status check(Context z3, com.microsoft.z3.Solver solver, List<BoolExpr> query, int effort) {
        Params bounds = z3.mkParams();
        bounds.add("rlimit", effort);
        solver.setParameters(bounds);
        solver.add(query.toArray(new BoolExpr[0]));
        return solver.check();
    }

    private static Optional<Valuation> find(Context z3, BitVector wish, int effort) {
        Z3Formulas bits = new Z3Formulas(z3);
        Tactic steps = Lists.fixedSize
                .of(
                        "simplify",
                        "propagate-values",
                        "solve-eqs",
                        "ackermannize_bv",
                        "simplify",
                        "bit-blast",
                        "aig",
                        "sat")
                .collect(z3::mkTactic)
                .reduce(z3::andThen)
                .orElseThrow();
        com.microsoft.z3.Solver solver = z3.mkSolver(steps);
        Status status = check(z3, solver, List.of(bits.truth(wish)), effort);
        if (status == Status.UNKNOWN) {
            throw Unknown.because("the solver gives up");
        } else if (status == Status.UNSATISFIABLE) {
            return Optional.empty();
        }
        Valuation model = bits.valuesIn(solver.getModel());
        Map<List<Object>, BigInteger> values = Lists.mutable
                .withAll(wish.parts())
                .reject(part -> part.name().isEmpty())
                .toMap(
                        part -> List.of(
                                part.name(),
                                part.operands().stream().map(model::of).toList()),
                        model::of);
        return Optional.of(new Valuation(
                (unknown, operands) -> values.getOrDefault(List.of(unknown.name(), operands), BigInteger.ZERO)));
    }

    @Override
    public void close() {
        shared.close();
    }
}
