package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RETURN;

import hvx.core.meaning.Meaning;
import hvx.core.meaning.ValueKind;
import hvx.sim.bytecode.ClassDraft;
import hvx.sim.semantics.Computation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** The formulas for the results of one operation. */
public final class Recipe {
    /**
     * HotSpot inlines no method of this size. Inlined, a kernel could exhaust its caller's budget halfway through, and
     * the vectors that cross the remaining calls would be allocated.
     */
    private static final int TOO_LARGE_TO_INLINE = 326;

    /** Past about twice this, the compiler of JDK 17 meets its limit of nodes in the middle of a call, with that effect. */
    private static final int MAX_PARTS = 14;

    /** In place of a result's position: a spare vector, which the next stage takes as its last operand. */
    public static final int SCRATCH = -1;

    private static final Formula SO_FAR = new Formula.Operand(HostKernel.OPERANDS - 1);

    private static final Map<Computation, Optional<Recipe>> KNOWN = new ConcurrentHashMap<>();

    /** A kernel, and the position of the result that it writes. */
    public record Stage(HostKernel kernel, int result) {}

    private final String name;
    private final int vectorBytes;
    private final List<Formula> results;
    private @Nullable List<Stage> stages;

    private Recipe(String name, int vectorBytes, List<Formula> results) {
        this.name = name;
        this.vectorBytes = vectorBytes;
        this.results = results;
    }

    /** All machines share the recipes and their kernels, so the JVM compiles each once. */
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
        // With every place taken, a formula cannot be split into stages.
        int mostParts = vectors == HostKernel.OPERANDS ? MAX_PARTS + vectors : 2 * MAX_PARTS;
        List<Formula> results = meaning.assignments().stream()
                .flatMap(assignment -> FormulaLowering.lower(meaning, assignment).stream())
                .filter(formula -> formula.parts().size() <= mostParts)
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

    /** The kernels that compute the results when they run in turn. */
    public synchronized List<Stage> stages(VectorApi api) {
        if (stages == null) {
            stages = IntStream.range(0, results.size())
                    .boxed()
                    .flatMap(result -> stagesOf(result, api))
                    .toList();
        }
        return stages;
    }

    /** Whether an operand is still needed once a result has been written. */
    public boolean readsAfter(int result, int operand) {
        return results.stream().skip(result + 1L).anyMatch(later -> later.parts()
                .contains(new Formula.Operand(operand)));
    }

    private Stream<Stage> stagesOf(int result, VectorApi api) {
        Formula formula = results.get(result);
        if (formula.parts().size() <= MAX_PARTS || readsAfter(-1, HostKernel.OPERANDS - 1)) {
            return Stream.of(new Stage(write(formula, api), result));
        }
        Formula first = formula.parts().stream()
                .min(Comparator.comparingInt(part -> Math.max(
                        part.parts().size(),
                        formula.replace(part, SO_FAR).parts().size())))
                .orElseThrow();
        return Stream.of(
                new Stage(write(first, api), SCRATCH), new Stage(write(formula.replace(first, SO_FAR), api), result));
    }

    private HostKernel write(Formula formula, VectorApi api) {
        ClassDraft<HostKernel> draft = new ClassDraft<>(MethodHandles.lookup(), HostKernel.class, "Simd_" + name);
        MethodVisitor code = draft.code();
        int scalar = 1;
        int firstOperand = 3;
        int offset = draft.newLocal();
        Label top = new Label();
        Runnable pushOffset = () -> code.visitVarInsn(ILOAD, offset);
        FormulaWriter formulas = new FormulaWriter(
                api,
                draft,
                scalar,
                position -> api.load(
                        draft, () -> callLocation(draft, firstOperand + position, VectorLocation.ARRAY), () -> {
                            callLocation(draft, firstOperand + position, VectorLocation.OFFSET);
                            pushOffset.run();
                            code.visitInsn(IADD);
                        }));

        draft.push(0);
        code.visitVarInsn(ISTORE, offset);
        code.visitLabel(top);
        formulas.push(formula);
        api.store(draft, () -> code.visitVarInsn(ALOAD, firstOperand + HostKernel.OPERANDS), pushOffset);
        code.visitIincInsn(offset, api.bytes());
        pushOffset.run();
        draft.push(vectorBytes);
        code.visitJumpInsn(IF_ICMPLT, top);
        return finishOutOfLine(draft);
    }

    private static void callLocation(ClassDraft<?> draft, int local, Method accessor) {
        draft.code().visitVarInsn(ALOAD, local);
        draft.call(accessor);
    }

    static <T> T finishOutOfLine(ClassDraft<T> draft) {
        for (int size = draft.size(); size < TOO_LARGE_TO_INLINE; size++) {
            draft.code().visitInsn(NOP);
        }
        draft.code().visitInsn(RETURN);
        return draft.finish();
    }
}
