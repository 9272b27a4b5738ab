package hvx.codegen.legal;

import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.isWord;
import static hvx.core.ir.Shapes.mentions;

import hvx.core.api.Target;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Local;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * What type legalization leaves, and instruction selection takes.
 *
 * <p>The legal types are {@code i1}, {@code i32}, {@code i64}, pointers, {@code float} and {@code double}, and the
 * register, pair and predicate of the HVX intrinsics. Vectors are only moved: all work on them is done by intrinsics.
 * Any other type stands only at a <i>boundary</i>, where a signature or a memory access dictates it, and is converted
 * right there.
 */
public record LegalForm(Target target) {
    /** An instruction that is not in the legal form. */
    public record Violation(Instruction instruction, String what) {}

    public ListIterable<Violation> violations(Function function) {
        MutableList<Violation> found = Lists.mutable.empty();
        for (Instruction instruction : function.instructions()) {
            fault(instruction).ifPresent(what -> found.add(new Violation(instruction, what)));
        }
        return found;
    }

    public boolean admits(Function function) {
        return function.instructions()
                .allSatisfy(instruction -> fault(instruction).isEmpty());
    }

    public boolean isLegal(Type type) {
        if (type instanceof Type.Vector) {
            return isRegister(type) || isPair(type) || isPredicate(type);
        } else if (type instanceof Type.Int integer) {
            return integer.bits() == 1 || integer.bits() == Integer.SIZE || integer.bits() == Long.SIZE;
        }
        return type instanceof Type.Pointer
                || type instanceof Type.Special
                || type == Type.Floating.FLOAT
                || type == Type.Floating.DOUBLE;
    }

    public boolean isRegister(Type type) {
        return isVectorOf(type, target.vectorBytes() / Integer.BYTES, Type.I32);
    }

    public boolean isPair(Type type) {
        return isVectorOf(type, 2 * target.vectorBytes() / Integer.BYTES, Type.I32);
    }

    private boolean isPredicate(Type type) {
        return isVectorOf(type, target.vectorBytes(), Type.I1);
    }

    private static boolean isVectorOf(Type type, int lanes, Type element) {
        return type instanceof Type.Vector vector
                && vector.lanes() == lanes
                && vector.element().equals(element);
    }

    /** Whether the instruction's types are fixed from outside: it calls, returns, throws or is atomic. */
    public static boolean isBoundary(Instruction instruction) {
        return switch (instruction.opcode()) {
            case CALL, INVOKE, CALLBR, RET, RESUME, LANDINGPAD, VA_ARG, ATOMICRMW, CMPXCHG -> true;
            default -> false;
        };
    }

    private Optional<String> fault(Instruction instruction) {
        boolean hasVectors = mentions(instruction, Type.Vector.class::isInstance);
        boolean hasIllegal = mentions(instruction, type -> !isLegal(type));
        boolean fits;
        if (isBoundary(instruction)) {

            boolean isComputed = hasVectors
                    ? isLowered(instruction)
                    : instruction.has(IntrinsicTrait.LANE_WISE)
                            && (hasIllegal || instruction.operand(0).type().equals(Type.I1));
            if (isComputed || isAlwaysExpanded(instruction)) {
                return Optional.of("a call of " + instruction.calleeName());
            }
            fits = true;
        } else if (hasIllegal) {
            fits = isConversion(instruction);
        } else {
            fits = hasVectors
                    ? isMove(instruction)
                    : takesBooleans(instruction) || !mentions(instruction, Type.I1::equals);
        }
        if (fits) {
            return hasVectors ? constantFault(instruction) : Optional.empty();
        }
        MutableList<Type> types = instruction.operands().collect(Value::type).with(instruction.type());
        return Optional.of(instruction.opcode() + " on " + types.detectIfNone(type -> !isLegal(type), types::getFirst));
    }

    private boolean isMove(Instruction instruction) {
        return switch (instruction.opcode()) {
            case PHI -> true;
            case SELECT -> instruction.operand(0).type().equals(Type.I1) && isRegister(instruction.type());
            case FREEZE -> isRegister(instruction.type());
            case LOAD -> isRegister(instruction.type()) || touchesSlot(instruction, 0);
            case STORE -> isRegister(instruction.operand(0).type()) || touchesSlot(instruction, 1);
            default -> false;
        };
    }

    private static boolean takesBooleans(Instruction instruction) {
        return switch (instruction.opcode()) {
            case AND, OR, XOR, SELECT, PHI, FREEZE, BR, ZEXT, SEXT, FCMP -> true;
            case ICMP -> !instruction.operand(0).type().equals(Type.I1);
            default -> false;
        };
    }

    private Optional<String> constantFault(Instruction instruction) {
        return instruction
                .operands()
                .detectOptional(operand ->
                        operand instanceof Constant && (isPair(operand.type()) || isPredicate(operand.type())))
                .map(operand -> "a constant " + operand.type());
    }

    /** Whether the instruction only carries a value of an illegal type to or from a boundary. */
    private boolean isConversion(Instruction instruction) {
        return switch (instruction.opcode()) {
            case ZEXT, SEXT ->
                (holds(instruction, instruction.operand(0)) || spreadsMask(instruction))
                        && isEntering(instruction.operand(0));
            case ICMP -> isVector(instruction) && Numbers.is(instruction.operand(1), 0) && isLeaving(instruction);
            case TRUNC -> holds(instruction.operand(0), instruction) && isLeaving(instruction);
            case BITCAST ->
                (carries(instruction) && isEntering(instruction.operand(0)))
                        || (carries(instruction.operand(0)) && isLeaving(instruction));
            case EXTRACTVALUE -> isEntering(instruction.operand(0));
            case INSERTVALUE -> isLeaving(instruction);
            case LOAD ->
                (isNarrow(instruction.type())
                                && instruction.users().allSatisfy(user -> user.is(Opcode.ZEXT) || user.is(Opcode.SEXT)))
                        || (touchesSlot(instruction, 0) && isLeaving(instruction));
            case STORE -> {
                Value stored = instruction.operand(0);
                boolean isMade =
                        stored instanceof Instruction made ? made.is(Opcode.TRUNC) : stored instanceof Constant;
                yield (isNarrow(stored.type()) && isMade) || (touchesSlot(instruction, 1) && isEntering(stored));
            }
            default -> false;
        };
    }

    private static boolean holds(Value word, Value narrow) {
        return isWord(word) && word.type().equals(TypeTable.container(narrow.type()));
    }

    private static boolean spreadsMask(Instruction cast) {
        return cast.is(Opcode.SEXT) && isVector(cast) && isBoolean(cast.operand(0));
    }

    private boolean carries(Value value) {
        Type type = value.type();
        return type instanceof Type.Int integer ? integer.bits() <= Long.SIZE : isRegister(type) || isPair(type);
    }

    private static boolean isEntering(Value value) {
        if (value instanceof Instruction source) {
            boolean passesOn = source.is(Opcode.BITCAST) || source.is(Opcode.EXTRACTVALUE) || spreadsMask(source);
            return passesOn ? isEntering(source.operand(0)) : isBoundary(source) || source.is(Opcode.LOAD);
        }
        return value instanceof Local;
    }

    private static boolean isLeaving(Instruction value) {
        return value.users().allSatisfy(user -> switch (user.opcode()) {
            case BITCAST, INSERTVALUE, STORE -> true;
            case ICMP -> isVector(user);
            default -> isBoundary(user);
        });
    }

    private static boolean isNarrow(Type type) {
        return type instanceof Type.Int && (Layout.bits(type) == Byte.SIZE || Layout.bits(type) == Short.SIZE);
    }

    private static boolean touchesSlot(Instruction access, int pointer) {
        return access.operand(pointer) instanceof Instruction slot && slot.is(Opcode.ALLOCA);
    }

    /** Whether legalization sees into this intrinsic. A call of any other is a boundary. */
    public static boolean isLowered(Instruction call) {
        return call.has(IntrinsicTrait.LANE_WISE)
                || call.recastsPredicate()
                || call.has(IntrinsicTrait.REDUCTION)
                || call.has(IntrinsicTrait.MASKED)
                || call.has(IntrinsicTrait.MATRIX)
                || call.calls(Intrinsic.VECTOR_PARTIAL_REDUCE_ADD)
                || call.calls(Intrinsic.GET_ACTIVE_LANE_MASK)
                || call.calls(Intrinsic.STEPVECTOR);
    }

    /** Whether it is expanded on every type, so that selection never sees it. */
    private static boolean isAlwaysExpanded(Instruction call) {
        return call.has(IntrinsicTrait.SATURATES)
                || call.has(IntrinsicTrait.OVERFLOW)
                || call.calls(Intrinsic.SCMP)
                || call.calls(Intrinsic.UCMP);
    }
}
