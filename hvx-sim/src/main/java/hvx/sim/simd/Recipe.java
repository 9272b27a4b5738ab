package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RETURN;

import hvx.sim.bytecode.ClassDraft;
import java.lang.invoke.MethodHandles;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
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

    /** What an earlier stage has left in the result. */
    private static final Formula SO_FAR = new Formula.Operand(Kernel.OPERANDS);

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
                .flatMap(i -> split(results.get(i)).stream().map(part -> new Stage(write(part, api, vectorBytes), i)))
                .toList());
    }

    private static List<Formula> split(Formula formula) {
        if (formula.parts().size() <= MAX_PARTS) {
            return List.of(formula);
        }
        Formula first = formula.parts().stream()
                .min(Comparator.comparingInt(part -> Math.max(
                        part.parts().size(),
                        formula.replace(part, SO_FAR).parts().size())))
                .orElseThrow();
        return List.of(first, formula.replace(first, SO_FAR));
    }

    private Kernel write(Formula formula, VectorApi api, int vectorBytes) {
        ClassDraft<Kernel> draft = new ClassDraft<>(MethodHandles.lookup(), Kernel.class, "Simd_" + name);
        MethodVisitor code = draft.code();
        int scalar = 1;
        int firstArray = 2;
        int offset = draft.newLocal();
        Label top = new Label();
        Runnable pushOffset = () -> code.visitVarInsn(ILOAD, offset);
        FormulaWriter formulas = new FormulaWriter(
                api,
                draft,
                scalar,
                position -> api.load(draft, () -> code.visitVarInsn(ALOAD, firstArray + position), pushOffset));

        draft.push(0);
        code.visitVarInsn(ISTORE, offset);
        code.visitLabel(top);
        formulas.push(formula);
        api.store(draft, () -> code.visitVarInsn(ALOAD, firstArray + Kernel.OPERANDS), pushOffset);
        code.visitIincInsn(offset, api.bytes());
        pushOffset.run();
        draft.push(vectorBytes);
        code.visitJumpInsn(IF_ICMPLT, top);
        return finishOutOfLine(draft);
    }

    static <T> T finishOutOfLine(ClassDraft<T> draft) {
        for (int size = draft.size(); size < TOO_LARGE_TO_INLINE; size++) {
            draft.code().visitInsn(NOP);
        }
        draft.code().visitInsn(RETURN);
        return draft.finish();
    }
}
