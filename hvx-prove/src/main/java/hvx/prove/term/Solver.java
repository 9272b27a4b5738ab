package hvx.prove.term;

import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Global;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.Status;
import com.microsoft.z3.Tactic;
import com.microsoft.z3.Z3Exception;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Asks Z3 for values that make formulas true. */
public final class Solver implements AutoCloseable {
    private record Answer(boolean isKnown, Optional<Valuation> values) {}

    private static final int REMEMBERED = 24;

    /** In Z3's own steps, so that a proof goes the same way on any machine. */
    private static final long FIRST_EFFORT = 4_000_000;

    private static final long UNLIMITED = 0;

    /** Bits take several times as long for a step. */
    private static final int STEPS_PER_STEP_ON_BITS = 4;

    /** Sums of addresses go far quicker with the older simplex, few cuts, and no bookkeeping for other theories. */
    private static final Map<String, String> SETTINGS = Map.of(
            "smt.arith.solver", "2",
            "smt.arith.branch_cut_ratio", "8",
            "smt.arith.propagate_eqs", "false",
            "smt.relevancy", "0");

    private final Context z3;
    private final Z3Formulas bits;
    private final Tactic bitBlasting;
    private final Limits limits;

    /** Most formulas that can hold do so under values that have been found before. */
    private final Deque<Valuation> recent = new ArrayDeque<>();

    private final Set<Set<BitVector>> impossible = new HashSet<>();
    private int queries;

    public Solver(Limits limits) {
        Global.setParameter("memory_max_size", Integer.toString(limits.solverMegabytes()));
        SETTINGS.forEach(Global::setParameter);
        this.z3 = new Context();
        this.bits = new Z3Formulas(z3);
        this.bitBlasting = z3.mkTactic("qfufbv");
        this.limits = limits;
    }

    public Limits limits() {
        return limits;
    }

    /** How often Z3 has been asked. */
    public int queries() {
        return queries;
    }

    /** Whether the claim holds wherever the facts do. */
    public boolean shows(List<BitVector> facts, BitVector claim) {
        return find(facts, claim.not()).isEmpty();
    }

    /** Values under which the facts and the wish all hold, if there are any. Throws {@link Unknown} at a limit. */
    public Optional<Valuation> find(List<BitVector> facts, BitVector wish) {
        Set<BitVector> all = new LinkedHashSet<>(List.of(wish));
        all.addAll(facts);
        if (wish.isZero() || all.contains(wish.not()) || impossible.contains(all)) {
            return Optional.empty();
        }
        Optional<Valuation> found = recent.stream()
                .filter(old -> all.stream().allMatch(old::holds))
                .findFirst()
                .or(() -> ask(all));
        if (found.isEmpty()) {
            impossible.add(all);
        }
        return found;
    }

    private Optional<Valuation> ask(Set<BitVector> all) {
        queries++;
        try {
            Optional<Valuation> found = decideLazily(all);
            found.ifPresent(recent::addFirst);
            if (recent.size() > REMEMBERED) {
                recent.removeLast();
            }
            return found;
        } catch (Z3Exception failure) {
            throw String.valueOf(failure.getMessage()).contains("memory") ? limits.outOfMemory() : failure;
        }
    }

    /** Facts with cases in them, as that a counter does not overflow, are costly and seldom matter. They join once they are broken. */
    private Optional<Valuation> decideLazily(Set<BitVector> all) {
        Set<BitVector> asked = new LinkedHashSet<>(List.of(all.iterator().next()));
        all.stream()
                .filter(fact -> !fact.is(FormulaKind.OR) && !fact.not().is(FormulaKind.OR))
                .forEach(asked::add);
        Optional<Valuation> found = decide(asked);
        while (found.isPresent()
                && asked.addAll(
                        all.stream().filter(Predicate.not(found.get()::holds)).toList())) {
            found = decide(asked);
        }
        return found;
    }

    /** Integers and bits are each much the quicker for some queries, so they take turns, with ever more effort. */
    private Optional<Valuation> decide(Set<BitVector> all) {
        boolean seemsLinear = true;
        for (long effort = FIRST_EFFORT; seemsLinear; effort *= 4) {
            Z3Integers integers = new Z3Integers(z3, all);
            if (integers.multipliesData() && everyValue(all).isFeasible()) {
                return everyValue(all).find(limits);
            }
            Answer answer = check(z3.mkSimpleSolver(), integers.query(), effort, integers::valuesIn);
            if (answer.isKnown
                    && answer.values.stream().allMatch(values -> all.stream().allMatch(values::holds))) {
                return answer.values;
            }
            seemsLinear = !answer.isKnown;
            EveryValue tries = everyValue(all);
            if (tries.isFeasible()) {
                return tries.find(limits);
            }

            answer = check(
                    z3.mkSolver(bitBlasting),
                    all.stream().map(bits::truth).toList(),
                    seemsLinear ? effort / STEPS_PER_STEP_ON_BITS : UNLIMITED,
                    bits::valuesIn);
            if (answer.isKnown) {
                return answer.values;
            }
        }
        throw Unknown.because("the solver gave up");
    }

    private static EveryValue everyValue(Set<BitVector> all) {
        return new EveryValue(all.stream().reduce(BitVector::and).orElseThrow());
    }

    private Answer check(
            com.microsoft.z3.Solver solver, List<BoolExpr> query, long effort, Function<Model, Valuation> reader) {
        Params bounds = z3.mkParams();
        bounds.add("timeout", limits.millisecondsLeft());
        bounds.add("rlimit", (int) Math.min(effort, Integer.MAX_VALUE));
        solver.setParameters(bounds);
        solver.add(query.toArray(new BoolExpr[0]));
        Status status = solver.check();
        limits.millisecondsLeft();
        if (status == Status.UNKNOWN && solver.getReasonUnknown().contains("memory")) {
            throw limits.outOfMemory();
        }
        Optional<Valuation> values =
                status == Status.SATISFIABLE ? Optional.of(reader.apply(solver.getModel())) : Optional.empty();
        solver.reset(); // Its memory would otherwise wait for Java's collector, and count against the limit.
        return new Answer(status != Status.UNKNOWN, values);
    }

    @Override
    public void close() {
        z3.close();
    }
}
