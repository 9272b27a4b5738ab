package hvx.sim.simd;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.NOP;

import hvx.core.meaning.LaneExpr;
import hvx.sim.bytecode.ClassDraft;
import hvx.sim.semantics.ExprWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import org.objectweb.asm.MethodVisitor;

/** Writes formulas for one of the host's vectors, in straight-line code. What they share is computed once. */
public final class FormulaWriter {
    private record View(Formula formula, int bits) {}

    private final VectorApi api;
    private final ClassDraft<?> draft;
    private final MethodVisitor code;
    private final ExprWriter uniforms;
    private final IntConsumer operands;
    private final Map<View, Integer> locals = new HashMap<>();

    /**
     * Writes nothing yet.
     *
     * @param scalar the local variable that holds the scalar argument, as a {@code long}
     * @param operands pushes the operand at a position, as a vector of bytes
     */
    public FormulaWriter(VectorApi api, ClassDraft<?> draft, int scalar, IntConsumer operands) {
        this.api = api;
        this.draft = draft;
        this.code = draft.code();
        this.uniforms = ExprWriter.ofScalar(draft, scalar);
        this.operands = operands;
    }

    /** Leaves a vector of bytes on the stack. */
    public void push(Formula formula) {
        push(formula, Byte.SIZE);
    }

    private void push(Formula formula, int bits) {
        View view = new View(formula, bits);
        Integer known = locals.get(view);
        if (known != null) {
            code.visitVarInsn(ALOAD, known);
            return;
        }
        int own = bitsOf(formula);
        if (own == bits) {
            compute(formula);
        } else {
            push(formula, own);
            api.reinterpret(draft, own, bits);
        }
        int local = draft.newLocal();
        locals.put(view, local);
        code.visitInsn(DUP);
        code.visitVarInsn(ASTORE, local);
    }

    private void compute(Formula formula) {
        if (formula instanceof Formula.Operand operand) {
            operands.accept(operand.position());
        } else if (formula instanceof Formula.Splat splat) {
            api.broadcast(draft, splat.bits(), () -> pushUniform(splat.value(), splat.bits()));
        } else if (formula instanceof Formula.Binary binary) {
            push(binary.left(), binary.bits());
            api.combine(draft, binary.operator(), binary.bits(), () -> push(binary.right(), binary.bits()));
        } else if (formula instanceof Formula.Shift shift) {
            push(shift.value(), shift.bits());
            api.shift(draft, shift.operator(), shift.bits(), () -> pushUniform(shift.distance(), shift.bits()));
        }
    }

    private void pushUniform(LaneExpr value, int bits) {
        uniforms.pushInt(value);
        code.visitInsn(bits == Byte.SIZE ? I2B : bits == Short.SIZE ? I2S : NOP);
    }

    private static int bitsOf(Formula formula) {
        if (formula instanceof Formula.Splat splat) {
            return splat.bits();
        } else if (formula instanceof Formula.Binary binary) {
            return binary.bits();
        } else if (formula instanceof Formula.Shift shift) {
            return shift.bits();
        }
        return Byte.SIZE;
    }
}
