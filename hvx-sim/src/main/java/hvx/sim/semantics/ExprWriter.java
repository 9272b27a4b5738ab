package hvx.sim.semantics;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSHR;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.NOP;

import hvx.core.meaning.IntType;
import hvx.core.meaning.Interval;
import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.LaneExpr.Apply;
import hvx.core.meaning.LaneExpr.Constant;
import hvx.core.meaning.LaneExpr.Index;
import hvx.core.meaning.LaneExpr.Read;
import hvx.core.meaning.LaneOperator;
import hvx.sim.bytecode.ClassDraft;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Vector;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Locale;
import org.objectweb.asm.MethodVisitor;

/**
 * Writes expressions as straight-line bytecode. Sums, products and logic are computed only as wide as their user needs.
 * The other operators need whole operands, which their ranges must show to fit 64 bits.
 */
public final class ExprWriter {
    private final ClassDraft<?> draft;
    private final MethodVisitor code;
    private final int[] arguments;
    private final int lane;
    private final IdentityHashMap<LaneExpr, Boolean> isShared = new IdentityHashMap<>();
    private final IdentityHashMap<LaneExpr, Integer> intLocals = new IdentityHashMap<>();
    private final IdentityHashMap<LaneExpr, Integer> longLocals = new IdentityHashMap<>();

    /**
     * Writes nothing yet.
     *
     * @param arguments for each, the local variable with its {@code long} or its array; a pair has the next one too
     * @param lane the local variable with the lane's number
     * @param roots of which whatever is used more than once is to be computed once
     */
    ExprWriter(ClassDraft<?> draft, int[] arguments, int lane, LaneExpr... roots) {
        this.draft = draft;
        this.code = draft.code();
        this.arguments = arguments;
        this.lane = lane;
        for (LaneExpr root : roots) {
            findShared(root);
        }
    }

    /** For expressions that read only one scalar, which is a {@code long} in a local variable, and no lane number. */
    public static ExprWriter ofScalar(ClassDraft<?> draft, int local) {
        int[] arguments = new int[OperationCode.SCALARS + 1];
        Arrays.fill(arguments, local);
        return new ExprWriter(draft, arguments, -1);
    }

    private void findShared(LaneExpr expr) {
        if (isShared.put(expr, isShared.containsKey(expr)) == null) {
            for (LaneExpr operand : expr.operands()) {
                findShared(operand);
            }
        }
    }

    /** Pushes the low 32 bits. */
    public void pushInt(LaneExpr expr) {
        push(expr, false);
    }

    /** Pushes the low 64 bits. */
    void pushLong(LaneExpr expr) {
        push(expr, true);
    }

    private void push(LaneExpr expr, boolean asLong) {
        if (expr instanceof Constant constant) {
            if (asLong) {
                code.visitLdcInsn(constant.value().longValue());
            } else {
                draft.push(constant.value().intValue());
            }
            return;
        }
        boolean isLong = needsLong(expr) || (asLong && !fitsInt(expr));
        IdentityHashMap<LaneExpr, Integer> locals = isLong ? longLocals : intLocals;
        Integer known = locals.get(expr);
        if (known != null) {
            code.visitVarInsn(isLong ? LLOAD : ILOAD, known);
        } else {
            compute(expr, isLong);
            if (isShared.getOrDefault(expr, false)) {
                int local = isLong ? draft.newLongLocal() : draft.newLocal();
                locals.put(expr, local);
                code.visitInsn(isLong ? DUP2 : DUP);
                code.visitVarInsn(isLong ? LSTORE : ISTORE, local);
            }
        }
        convert(isLong, asLong);
    }

    /** Whether even the low 32 bits take a {@code long} to compute. */
    private static boolean needsLong(LaneExpr expr) {
        if (!(expr instanceof Apply apply)) {
            return expr instanceof Read read && read.type().bits() > Integer.SIZE;
        }
        LaneExpr last = apply.operand(apply.operands().size() - 1);
        return switch (apply.operator()) {
            case ADD, SUBTRACT, MULTIPLY, AND, OR, XOR, SELECT -> false;
            case SHIFT_LEFT -> !isBelow(last, Integer.SIZE);
            case SHIFT_RIGHT, ROUND -> !fitsInt(apply.operand(0)) || !isBelow(last, Integer.SIZE);
            case MIN, MAX, ABS -> !fitsInt(apply.operand(0)) || !fitsInt(last);
            case EQUAL, LESS, LENGTH, POPCOUNT -> true;
        };
    }

    private void compute(LaneExpr expr, boolean isLong) {
        if (expr instanceof Index index) {
            code.visitVarInsn(ILOAD, lane);
            combine(IMUL, index.scale(), 1);
            combine(IADD, index.offset(), 0);
        } else if (expr instanceof Read read) {
            read(read, isLong);
        } else {
            apply((Apply) expr, isLong);
        }
    }

    private void apply(Apply apply, boolean isLong) {
        LaneOperator operator = apply.operator();
        if (operator == LaneOperator.SELECT) {
            pushMask(apply.operand(0));
            push(apply.operand(1), isLong);
            push(apply.operand(2), isLong);
            draft.callStatic(HostArithmetic.class, "select", isLong ? "(IJJ)J" : "(III)I");
            return;
        }
        for (LaneExpr operand : apply.operands()) {
            push(operand, isLong);
        }
        int longer = isLong ? LADD - IADD : 0;
        switch (operator) {
            case ADD -> code.visitInsn(IADD + longer);
            case SUBTRACT -> code.visitInsn(ISUB + longer);
            case MULTIPLY -> code.visitInsn(IMUL + longer);
            case AND -> code.visitInsn(IAND + longer);
            case OR -> code.visitInsn(IOR + longer);
            case XOR -> code.visitInsn(IXOR + longer);
            default -> callOut(apply, isLong);
        }
    }

    /** Pushes all ones if a condition is not zero. */
    private void pushMask(LaneExpr condition) {
        if (requireLong(condition.range()).bits() > 1) {
            pushLong(condition);
            draft.callStatic(HostArithmetic.class, "whereNonzero", "(J)I");
        } else {
            pushInt(condition);
            code.visitInsn(condition.range().hasNegatives() ? NOP : INEG);
        }
    }

    private void callOut(Apply apply, boolean isLong) {
        LaneOperator operator = apply.operator();
        Interval first = apply.operand(0).range();
        Interval last = apply.operand(apply.operands().size() - 1).range();
        String unsigned = operator != LaneOperator.SHIFT_LEFT && isUnsigned(first.union(last)) ? "Unsigned" : "";
        String name =
                switch (operator) {
                    case SHIFT_LEFT -> "shiftLeft";
                    case SHIFT_RIGHT -> "shiftRight".concat(unsigned);
                    case EQUAL -> "equal";
                    case POPCOUNT -> "popcount";
                    default -> operator.name().toLowerCase(Locale.ROOT).concat(unsigned);
                };
        String descriptor = apply.operands().size() == 1 ? "(J)J" : "(JJ)J";
        draft.callStatic(HostArithmetic.class, name, isLong ? descriptor : descriptor.replace('J', 'I'));
    }

    private void read(Read read, boolean isLong) {
        IntType type = read.type();
        int local = arguments[read.source().position()] + read.source().half();
        if (read.source().kind().isScalar()) {
            code.visitVarInsn(LLOAD, local);
            if (read.index().range().bits() > 0) {
                pushIndex(read);
                combine(IMUL, type.bits(), 1);
                code.visitInsn(LSHR);
            }
            convert(true, type.bits() > Integer.SIZE);
        } else {
            code.visitVarInsn(ALOAD, local);
            pushIndex(read);
            switch (type.bits()) {
                case Byte.SIZE -> code.visitInsn(BALOAD);
                case Short.SIZE -> draft.callStatic(Vector.class, "getShort", "([BI)I");
                case Integer.SIZE -> draft.callStatic(Vector.class, "getInt", "([BI)I");
                case Long.SIZE -> draft.callStatic(Vector.class, "getLong", "([BI)J");
                default -> throw new IllegalArgumentException("a vector has no lanes of " + type);
            }
        }
        if (type.bits() <= Integer.SIZE) {
            extend(type, read.source().kind().isScalar(), isLong);
        }
    }

    private void extend(IntType type, boolean hasOtherBits, boolean toLong) {
        int unused = Integer.SIZE - type.bits();
        if (!type.isSigned()) {
            combine(IAND, -1 >>> unused, -1);
        } else if (hasOtherBits) {
            combine(ISHL, unused, 0);
            combine(ISHR, unused, 0);
        }
        if (toLong) {
            // Only an unsigned word is no int.
            draft.callStatic(Integer.class, "toUnsignedLong", "(I)J");
        }
    }

    private void pushIndex(Read read) {
        pushInt(read.index());
        combine(IAND, isBelow(read.index(), read.lanes()) ? -1 : read.lanes() - 1, -1);
    }

    private void combine(int opcode, int constant, int neutral) {
        if (constant != neutral) {
            draft.push(constant);
            code.visitInsn(opcode);
        }
    }

    private void convert(boolean fromLong, boolean toLong) {
        if (fromLong != toLong) {
            code.visitInsn(toLong ? I2L : L2I);
        }
    }

    private static boolean isUnsigned(Interval range) {
        return !requireLong(range).fitsSigned(Long.SIZE);
    }

    private static Interval requireLong(Interval range) {
        if (range.bits() > Long.SIZE) {
            throw new IllegalArgumentException("an operand of " + range.bits() + " bits must be written in fewer");
        }
        return range;
    }

    private static boolean fitsInt(LaneExpr expr) {
        return expr.range().fitsSigned(Integer.SIZE);
    }

    private static boolean isBelow(LaneExpr expr, int powerOfTwo) {
        return expr.range().fitsUnsigned(Integer.numberOfTrailingZeros(powerOfTwo));
    }
}
