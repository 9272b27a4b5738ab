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
    private final @Nullable Meaning meaning;
    private final @Nullable MeaningMethod method;
    private volatile @Nullable OperationCode operation;

    private Computation(HexagonOp op, @Nullable Meaning meaning, @Nullable MeaningMethod method) {
        this.op = op;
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
                KNOWN.putIfAbsent(key, new Computation(op, meaning, method));
            }
        }
        return Optional.ofNullable(KNOWN.get(key));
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

    /** The code, written on first use. */
    public OperationCode operation() {
        OperationCode made = operation;
        if (made == null) {
            made = method != null ? method.implement() : implement(meaning().orElseThrow());
            operation = made;
        }
        return made;
    }

    private OperationCode implement(Meaning expression) {
        OperationCode byLanes = OperationWriter.implement(op.name(), expression);
        return SteeredPermute.suits(expression) ? new SteeredPermute(expression, byLanes) : byLanes;
    }
}
