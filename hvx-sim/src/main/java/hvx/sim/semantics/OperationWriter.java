package hvx.sim.semantics;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.BASTORE;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSHL;
import static org.objectweb.asm.Opcodes.LSTORE;

import hvx.core.meaning.LaneAssignment;
import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.LaneExpr.Apply;
import hvx.core.meaning.LaneExpr.Index;
import hvx.core.meaning.LaneOperator;
import hvx.core.meaning.Meaning;
import hvx.core.meaning.ValueKind;
import hvx.sim.bytecode.ClassDraft;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Writes a meaning as an {@link OperationCode}: for each assignment, a loop over its lanes. */
final class OperationWriter {
    private static final Method PART = ClassDraft.method(VectorDatum.class, "part", int.class);
    private static final Method ARRAY = ClassDraft.method(Vector.class, "array");
    private static final Method NOTE_SATURATION = ClassDraft.method(Status.class, "noteSaturation", long.class);
    private static final Method SET_PREDICATE = ClassDraft.method(Status.class, "setPredicate", int.class);

    /** Enough to see past saturation and a shift. */
    private static final int SEARCH_DEPTH = 4;

    private final ClassDraft<OperationCode> draft;
    private final MethodVisitor code;
    private final int lane;
    private int scalars;
    private int vectors;

    private OperationWriter(String name) {
        draft = new ClassDraft<>(MethodHandles.lookup(), OperationCode.class, name);
        code = draft.code();
        lane = draft.newLocal();
    }

    static OperationCode implement(String name, Meaning meaning) {
        return new OperationWriter(name).write(meaning);
    }

    private OperationCode write(Meaning meaning) {
        int[] results = locals(meaning.results(), true);
        int[] arguments = locals(meaning.arguments(), false);
        for (LaneAssignment assignment : meaning.assignments()) {
            int local = results[assignment.target().position()]
                    + assignment.target().half();
            if (assignment.target().kind().isScalar()) {
                writeScalar(assignment, local, arguments);
            } else {
                for (Index lanes : loopsFor(assignment)) {
                    writeVector(assignment, lanes, local, arguments);
                }
            }
        }
        if (!meaning.results().get(0).isScalar()) {
            code.visitInsn(LCONST_0);
        } else {
            if (results.length > 1) {
                code.visitVarInsn(ALOAD, OperationCode.STATUS_LOCAL);
                code.visitVarInsn(LLOAD, results[1]);
                code.visitInsn(L2I);
                draft.call(SET_PREDICATE);
            }
            code.visitVarInsn(LLOAD, results[0]);
            if (meaning.results().get(0) == ValueKind.WORD) {
                code.visitInsn(L2I);
                code.visitInsn(I2L);
            }
        }
        code.visitInsn(LRETURN);
        return draft.finish();
    }

    /** For each operand a local variable, with a scalar or a vector's array. A pair's upper array is in the next. */
    private int[] locals(List<ValueKind> kinds, boolean areResults) {
        int[] locals = new int[kinds.size()];
        for (int position = 0; position < locals.length; position++) {
            if (kinds.get(position).isScalar()) {
                locals[position] = areResults ? draft.newLongLocal() : OperationCode.FIRST_SCALAR_LOCAL + 2 * scalars++;
            } else {
                locals[position] = fetchArray(0);
                if (kinds.get(position) == ValueKind.VECTOR_PAIR) {
                    fetchArray(1);
                }
                vectors++;
            }
        }
        return locals;
    }

    private int fetchArray(int half) {
        int local = draft.newLocal();
        code.visitVarInsn(ALOAD, OperationCode.VECTORS_LOCAL);
        draft.push(vectors);
        code.visitInsn(AALOAD);
        draft.push(half);
        draft.call(PART);
        draft.call(ARRAY);
        code.visitVarInsn(ASTORE, local);
        return local;
    }

    private void writeScalar(LaneAssignment assignment, int result, int[] arguments) {
        ExprWriter values = new ExprWriter(draft, arguments, lane, assignment.value(), assignment.overflow());
        int bits = assignment.type().bits();
        boolean loops = assignment.lanes() > 1;
        Label top = new Label();
        if (loops) {
            code.visitInsn(LCONST_0);
            code.visitVarInsn(LSTORE, result);
            beginLoop(top);
        }
        if (assignment.mayOverflow()) {
            code.visitVarInsn(ALOAD, OperationCode.STATUS_LOCAL);
            values.pushLong(assignment.overflow());
            draft.call(NOTE_SATURATION);
        }
        if (bits > Integer.SIZE) {
            values.pushLong(assignment.value());
        } else {
            values.pushInt(assignment.value());
            code.visitInsn(I2L);
            code.visitLdcInsn((1L << bits) - 1);
            code.visitInsn(LAND);
        }
        if (loops) {
            values.pushInt(new Index(bits, 0, assignment.lanes()));
            code.visitInsn(LSHL);
            code.visitVarInsn(LLOAD, result);
            code.visitInsn(LOR);
        }
        code.visitVarInsn(LSTORE, result);
        if (loops) {
            endLoop(top, assignment.lanes());
        }
    }

    /** Where the even and the odd lanes, or the two halves, have different sources, each gets a loop of its own. */
    private static List<Index> loopsFor(LaneAssignment assignment) {
        int half = assignment.lanes() / 2;
        return switch (Integer.signum(testedBit(assignment.value(), SEARCH_DEPTH) - 1)) {
            case -1 -> List.of(assignment.every(1, 0));
            case 0 -> List.of(assignment.every(2, 0), assignment.every(2, 1));
            default -> List.of(new Index(1, 0, half), new Index(1, half, half));
        };
    }

    /** The bit of an index by which a choice near the top of an expression is made, or 0. */
    private static int testedBit(LaneExpr expr, int depth) {
        List<LaneExpr> operands = expr.operands();
        if (expr instanceof Apply apply && apply.operator() == LaneOperator.AND && operands.get(0) instanceof Index) {
            return operands.get(1).range().max().intValue();
        }
        int bit = 0;
        for (int k = 0; bit == 0 && depth > 0 && k < operands.size(); k++) {
            bit = testedBit(operands.get(k), depth - 1);
        }
        return bit;
    }

    private void writeVector(LaneAssignment assignment, Index lanes, int array, int[] arguments) {
        LaneExpr value = lanes.count() == assignment.lanes() ? assignment.value() : assignment.valueOf(lanes);
        ExprWriter values = new ExprWriter(draft, arguments, lane, value);
        Label top = new Label();
        beginLoop(top);
        code.visitVarInsn(ALOAD, array);
        values.pushInt(lanes);
        values.pushInt(value);
        switch (assignment.type().bits()) {
            case Byte.SIZE -> code.visitInsn(BASTORE);
            case Short.SIZE -> draft.callStatic(Vector.class, "putShort", "([BII)V");
            case Integer.SIZE -> draft.callStatic(Vector.class, "putInt", "([BII)V");
            default -> throw new IllegalArgumentException("a vector has no lanes of " + assignment.type());
        }
        endLoop(top, lanes.count());
    }

    private void beginLoop(Label top) {
        draft.push(0);
        code.visitVarInsn(ISTORE, lane);
        code.visitLabel(top);
    }

    private void endLoop(Label top, int count) {
        code.visitIincInsn(lane, 1);
        code.visitVarInsn(ILOAD, lane);
        draft.push(count);
        code.visitJumpInsn(IF_ICMPLT, top);
    }
}
