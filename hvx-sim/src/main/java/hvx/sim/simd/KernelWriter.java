package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.RETURN;

import hvx.sim.bytecode.ClassDraft;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Cuts a recipe's formulas into stages that the JVM can compile, and writes each as a loop over the host's vectors. */
final class KernelWriter {
    /**
     * HotSpot inlines no method of this size. Inlined, a kernel could exhaust its caller's budget halfway through, and
     * the vectors that cross the remaining calls would be allocated.
     */
    private static final int TOO_LARGE_TO_INLINE = 326;

    // Where a kernel finds its parameters.
    private static final int SCALAR = 1;
    private static final int FIRST_OPERAND = 3;
    private static final int SPARE = FIRST_OPERAND + HostKernel.OPERANDS;
    private static final int RESULT = SPARE + 1;

    private final Recipe recipe;
    private final VectorApi api;
    private final List<Kernels.Stage> stages = new ArrayList<>();

    /** What the stages so far have left in the spare bytes, a vector for each. */
    private final List<Formula> saved = new ArrayList<>();

    private KernelWriter(Recipe recipe, VectorApi api) {
        this.recipe = recipe;
        this.api = api;
    }

    static Kernels write(Recipe recipe, VectorApi api) {
        KernelWriter writer = new KernelWriter(recipe, api);
        IntStream.range(0, recipe.results().size()).forEach(writer::addStages);
        return new Kernels(List.copyOf(writer.stages), writer.saved.size() * recipe.vectorBytes());
    }

    static <T> T finishOutOfLine(ClassDraft<T> draft) {
        return finishOutOfLine(draft, RETURN);
    }

    static <T> T finishOutOfLine(ClassDraft<T> draft, int returns) {
        for (int size = draft.size(); size < TOO_LARGE_TO_INLINE; size++) {
            draft.code().visitInsn(NOP);
        }
        draft.code().visitInsn(returns);
        return draft.finish();
    }

    private void addStages(int result) {
        Formula formula = recipe.results().get(result);
        List<Formula> work = formula.parts().stream()
                .filter(part -> !part.inputs().isEmpty())
                .toList();
        for (int length = firstStage(work); length < work.size(); length = firstStage(work)) {
            List<Formula> rest = work.subList(length, work.size());
            List<Formula> needed =
                    rest.stream().flatMap(part -> part.inputs().stream()).toList();
            List<Formula> kept = work.subList(0, length).stream()
                    .filter(part -> needed.contains(part) && !saved.contains(part))
                    .toList();
            stages.add(new Kernels.Stage(write(kept, SPARE), result));
            saved.addAll(kept);
            work = rest;
        }
        stages.add(new Kernels.Stage(write(List.of(formula), RESULT), result));
    }

    /** How many of the operations fit the budget, with what they read. */
    private int firstStage(List<Formula> work) {
        Set<Formula> parts = new HashSet<>();
        int length = 0;
        for (; length < work.size() && parts.size() < api.calls.budget(); length++) {
            parts.add(work.get(length));
            parts.addAll(work.get(length).inputs());
        }
        return length;
    }

    private HostKernel write(List<Formula> outputs, int destination) {
        ClassDraft<HostKernel> draft =
                new ClassDraft<>(MethodHandles.lookup(), HostKernel.class, "Simd_" + recipe.name());
        MethodVisitor code = draft.code();
        int offset = draft.newLocal();
        FormulaWriter formulas =
                new FormulaWriter(api, draft, SCALAR, position -> loadOperand(draft, position, offset));
        for (int i = 0; i < saved.size(); i++) {
            ArrayPlace place = ArrayPlace.ofLocals(draft, SPARE, offset, i * recipe.vectorBytes());
            formulas.give(saved.get(i), () -> api.load(draft, place));
        }
        Label top = new Label();
        draft.push(0);
        code.visitVarInsn(ISTORE, offset);
        code.visitLabel(top);
        int slot = destination == SPARE ? saved.size() : 0;
        for (Formula output : outputs) {
            ArrayPlace place = ArrayPlace.ofLocals(draft, destination, offset, slot++ * recipe.vectorBytes());
            api.store(draft, formulas.write(output), place);
        }
        code.visitIincInsn(offset, api.bytes());
        code.visitVarInsn(ILOAD, offset);
        draft.push(recipe.vectorBytes());
        code.visitJumpInsn(IF_ICMPLT, top);
        return finishOutOfLine(draft);
    }

    private void loadOperand(ClassDraft<?> draft, int position, int offset) {
        api.load(
                draft,
                new ArrayPlace(
                        () -> callLocation(draft, position, VectorLocation.ARRAY),
                        () -> callLocation(draft, position, VectorLocation.OFFSET),
                        () -> draft.code().visitVarInsn(ILOAD, offset)));
    }

    private static void callLocation(ClassDraft<?> draft, int position, Method accessor) {
        draft.code().visitVarInsn(ALOAD, FIRST_OPERAND + position);
        draft.call(accessor);
    }
}
