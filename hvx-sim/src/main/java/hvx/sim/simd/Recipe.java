package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RETURN;

import hvx.sim.bytecode.ClassDraft;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    private static final Formula SO_FAR = new Formula.Operand(Kernel.OPERANDS - 1);

    /** A kernel, and the position of the result that it writes. */
    public record Stage(Kernel kernel, int result) {}

    private final String name;
    private final List<Formula> results;
    private final Map<Integer, List<Stage>> stages = new ConcurrentHashMap<>();

    Recipe(String name, List<Formula> results) {
        this.name = name;
        this.results = results;
    }

    /** One vector, or the halves of a pair. */
    public List<Formula> results() {
        return results;
    }

    /** The kernels that compute the results when they run in turn. All machines share them, so the JVM compiles each once. */
    public List<Stage> stages(VectorApi api, int vectorBytes) {
        return stages.computeIfAbsent(vectorBytes, unused -> IntStream.range(0, results.size())
                .boxed()
                .flatMap(result -> stagesOf(result, api, vectorBytes))
                .toList());
    }

    /** Whether an operand is still needed once a result has been written. */
    public boolean readsAfter(int result, int operand) {
        return results.stream().skip(result + 1L).anyMatch(later -> later.parts()
                .contains(new Formula.Operand(operand)));
    }

    private Stream<Stage> stagesOf(int result, VectorApi api, int vectorBytes) {
        Formula formula = results.get(result);
        if (formula.parts().size() <= MAX_PARTS || readsAfter(-1, Kernel.OPERANDS - 1)) {
            return Stream.of(new Stage(write(formula, api, vectorBytes), result));
        }
        Formula first = formula.parts().stream()
                .min(Comparator.comparingInt(part -> Math.max(
                        part.parts().size(),
                        formula.replace(part, SO_FAR).parts().size())))
                .orElseThrow();
        return Stream.of(
                new Stage(write(first, api, vectorBytes), SCRATCH),
                new Stage(write(formula.replace(first, SO_FAR), api, vectorBytes), result));
    }

    private Kernel write(Formula formula, VectorApi api, int vectorBytes) {
        ClassDraft<Kernel> draft = new ClassDraft<>(MethodHandles.lookup(), Kernel.class, "Simd_" + name);
        MethodVisitor code = draft.code();
        int scalar = 1;
        int firstOperand = 2;
        int offset = draft.newLocal();
        Label top = new Label();
        Runnable pushOffset = () -> code.visitVarInsn(ILOAD, offset);
        FormulaWriter formulas = new FormulaWriter(
                api,
                draft,
                scalar,
                position -> api.load(draft, () -> callSpan(draft, firstOperand + position, Span.ARRAY), () -> {
                    callSpan(draft, firstOperand + position, Span.OFFSET);
                    pushOffset.run();
                    code.visitInsn(IADD);
                }));

        draft.push(0);
        code.visitVarInsn(ISTORE, offset);
        code.visitLabel(top);
        formulas.push(formula);
        api.store(draft, () -> code.visitVarInsn(ALOAD, firstOperand + Kernel.OPERANDS), pushOffset);
        code.visitIincInsn(offset, api.bytes());
        pushOffset.run();
        draft.push(vectorBytes);
        code.visitJumpInsn(IF_ICMPLT, top);
        return finishOutOfLine(draft);
    }

    private static void callSpan(ClassDraft<?> draft, int local, Method accessor) {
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
