package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.operand.Vector;
import hvx.sim.semantics.ExprWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import org.objectweb.asm.MethodVisitor;

/** Writes formulas for one of the host's vectors, in straight-line code. What they share is computed once. */
public final class FormulaWriter {
    private record View(Formula formula, HostElement type) {}

    private final VectorCalls calls;
    private final ClassDraft<?> draft;
    private final MethodVisitor code;
    private final ExprWriter uniforms;
    private final IntConsumer operands;
    private final Map<View, Integer> locals = new HashMap<>();
    private final Map<Formula, Runnable> given = new HashMap<>();

    /**
     * Writes nothing yet.
     *
     * @param scalar the local variable that holds the scalar argument, as a {@code long}
     * @param operands pushes the operand at a position, as a vector of bytes
     */
    public FormulaWriter(VectorApi api, ClassDraft<?> draft, int scalar, IntConsumer operands) {
        this.calls = api.calls;
        this.draft = draft;
        this.code = draft.code();
        this.uniforms = ExprWriter.ofScalar(draft, scalar);
        this.operands = operands;
    }

    /** Says how to push a part that is not to be computed here, as a vector of bytes. */
    void give(Formula part, Runnable bytes) {
        given.put(part, bytes);
    }

    /** Writes the code, and returns what pushes the result as a vector of bytes. */
    public Runnable write(Formula formula) {
        return write(formula, HostElement.BYTE);
    }

    private Runnable write(Formula formula, HostElement type) {
        View view = new View(formula, type);
        Integer known = locals.get(view);
        if (known == null) {
            HostElement own = given.containsKey(formula) ? HostElement.BYTE : typeOf(formula);
            if (own != type) {
                calls.reinterpret(draft, own, type, write(formula, own));
            } else {
                given.getOrDefault(formula, () -> compute(formula, own)).run();
            }
            known = draft.newLocal();
            locals.put(view, known);
            code.visitVarInsn(ASTORE, known);
        }
        int local = known;
        return () -> code.visitVarInsn(ALOAD, local);
    }

    private void compute(Formula formula, HostElement type) {
        if (formula instanceof Formula.Operand operand) {
            operands.accept(operand.position());
        } else if (formula instanceof Formula.Splat splat) {
            calls.broadcast(draft, type, () -> uniforms.pushInt(splat.value()));
        } else if (formula instanceof Formula.Words words) {
            byte[] bytes = new byte[VectorApi.SHORTEST_HVX_VECTOR];
            for (int i = 0; i < bytes.length / Integer.BYTES; i++) {
                Vector.putInt(bytes, i, words.values().get(i % Formula.Words.PERIOD));
            }
            calls.load(draft, ArrayPlace.in(draft, bytes, 0));
        } else if (formula instanceof Formula.Binary binary) {
            calls.combine(draft, binary.operator(), type, write(binary.left(), type), write(binary.right(), type));
        } else if (formula instanceof Formula.Shift shift) {
            calls.shift(
                    draft,
                    shift.operator(),
                    type,
                    write(shift.value(), type),
                    () -> uniforms.pushInt(shift.distance()));
        } else if (formula instanceof Formula.FloatBits bits) {
            calls.toFloats(draft, write(bits.value(), HostElement.INT));
        }
    }

    private static HostElement typeOf(Formula formula) {
        if (formula instanceof Formula.Splat splat) {
            return HostElement.of(splat.bits());
        } else if (formula instanceof Formula.Binary binary) {
            return HostElement.of(binary.bits());
        } else if (formula instanceof Formula.Shift shift) {
            return HostElement.of(shift.bits());
        }
        return formula instanceof Formula.FloatBits ? HostElement.FLOAT : HostElement.BYTE;
    }
}
