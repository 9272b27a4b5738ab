package hvx.sim.semantics;

import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Meaning;
import hvx.core.meaning.ValueKind;
import hvx.sim.methods.MeaningMethod;
import hvx.sim.operand.OperationCode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An operation on registers, for one vector length: the expression or the method that its row gives. */
public final class Computation {
    /** All machines share these, so that the JVM compiles each once. */
    private static final Map<Map.Entry<HexagonOp, Integer>, Computation> KNOWN = new ConcurrentHashMap<>();

    private final HexagonOp op;
    private final int vectorBytes;
    private final @Nullable Meaning meaning;
    private final @Nullable MeaningMethod method;
    private volatile @Nullable OperationCode operation;
    private @Nullable Computation beforeV79;
    private @Nullable List<Computation> halves;

    private Computation(HexagonOp op, int vectorBytes, @Nullable Meaning meaning, @Nullable MeaningMethod method) {
        this.op = op;
        this.vectorBytes = vectorBytes;
        this.meaning = meaning;
        this.method = method;
    }

    public static Optional<Computation> find(HexagonOp op, int vectorBytes) {
        var key = Map.entry(op, op.isVector() ? vectorBytes : 0);
        if (!KNOWN.containsKey(key)) {
            Meaning meaning = op.meaning(vectorBytes).orElse(null);
            MeaningMethod method =
                    op.javaMeaning().map(call -> new MeaningMethod(op, call)).orElse(null);
            if (meaning != null || method != null) {
                KNOWN.putIfAbsent(key, new Computation(op, vectorBytes, meaning, method));
            }
        }
        return Optional.ofNullable(KNOWN.get(key));
    }

    /** The same operation on a processor before v79. Only qfloat differs: there it is an expression. */
    public synchronized Computation beforeV79() {
        if (beforeV79 == null) {
            Meaning older =
                    method == null ? null : op.meaningBeforeV79(vectorBytes).orElse(null);
            beforeV79 = older == null ? this : new Computation(op, vectorBytes, older, null);
        }
        return beforeV79;
    }

    public HexagonOp op() {
        return op;
    }

    public Optional<Meaning> meaning() {
        return Optional.ofNullable(meaning);
    }

    public List<ValueKind> results() {
        return method != null ? method.results() : meaning().orElseThrow().results();
    }

    public List<ValueKind> arguments() {
        return method != null ? method.arguments() : meaning().orElseThrow().arguments();
    }

    /** Present if it only moves lanes. */
    public Optional<Permutation> permutation() {
        return meaning().flatMap(expression -> Permutation.of(expression, operation()));
    }

    /** Two that do the same when the second takes the results of the first, and of which one only moves lanes; or none. */
    public synchronized List<Computation> halves() {
        if (halves == null) {
            List<Computation> split = meaning().map(Resizing::split).orElse(List.of()).stream()
                    .map(half -> new Computation(op, vectorBytes, half, null))
                    .toList();
            halves = split.stream().anyMatch(Computation::onlyMoves) ? split : List.of();
        }
        return halves;
    }

    public boolean onlyMoves() {
        return meaning != null && Permutation.suits(meaning);
    }

    /** The code, written on first use. */
    public OperationCode operation() {
        OperationCode made = operation;
        if (made == null) {
            made = method != null ? implement(method) : implement(meaning().orElseThrow());
            operation = made;
        }
        return made;
    }

    private OperationCode implement(MeaningMethod call) {
        OperationCode latest = call.implement();
        if (beforeV79().meaning == null) {
            return latest;
        }
        OperationCode older = beforeV79().operation();
        return (status, vectors, a, b, c, d) ->
                (status.extendsQfloat() ? latest : older).apply(status, vectors, a, b, c, d);
    }

    private OperationCode implement(Meaning expression) {
        OperationCode byLanes = OperationWriter.implement(op.name(), expression);
        return Permutation.of(expression, byLanes)
                .filter(permutation -> permutation.isSteered() && !permutation.mayClear())
                .<OperationCode>map(SteeredPermute::new)
                .orElse(byLanes);
    }
}
