package hvx.codegen.types;

import hvx.core.analysis.Effect;
import hvx.core.api.Target;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Local;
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

    public boolean isLegal(Type type) {
        if (type instanceof Type.Vector) {
            return isRegister(type) || isPair(type) || isPredicate(type);
        } else if (type instanceof Type.Int) {
            return type.equals(Type.I1) || type.equals(Type.I32) || type.equals(Type.I64);
        }
        return type instanceof Type.Pointer
                || type instanceof Type.Special
                || type == Type.Floating.FLOAT
                || type == Type.Floating.DOUBLE;
    }

    public boolean isRegister(Type type) {
        return type.equals(new Type.Vector(target.vectorBytes() / Integer.BYTES, Type.I32));
    }

    public boolean isPair(Type type) {
        return type.equals(new Type.Vector(2 * target.vectorBytes() / Integer.BYTES, Type.I32));
    }

    public boolean isPredicate(Type type) {
        return type.equals(new Type.Vector(target.vectorBytes(), Type.I1));
    }

    /** Whether the instruction's types are fixed from outside: it calls, returns, throws or is atomic. */
    static boolean isBoundary(Instruction instruction) {
        return switch (instruction.opcode()) {
            case CALL, INVOKE, CALLBR, RET, RESUME, LANDINGPAD, VA_ARG, ATOMICRMW, CMPXCHG -> true;
            default -> false;
        };
    }

    private Optional<String> fault(Instruction instruction) {
        MutableList<Type> types = instruction.operands().collect(Value::type).with(instruction.type());
        boolean hasVectors = types.anySatisfy(Type.Vector.class::isInstance);
        if (isBoundary(instruction)) {
            if (Families.of(instruction).matches(".*\\.(sat|with\\.overflow|typecast)|[su]cmp")) {
                return Optional.of("a call of " + instruction.calleeName());
            }
            boolean isGeneric = !Families.of(instruction).isEmpty() && Effect.of(instruction) != Effect.ANNOTATION;
            boolean isComputed = hasVectors || Families.isLaneWise(instruction);
            return isGeneric && isComputed && (hasVectors || !types.allSatisfy(this::isLegal))
                    ? Optional.of("a generic intrinsic on " + types.getFirst())
                    : constantFault(instruction);
        } else if (!types.allSatisfy(this::isLegal)) {
            return isConversion(instruction)
                    ? Optional.empty()
                    : Optional.of(instruction.opcode() + " on " + types.detect(type -> !isLegal(type)));
        } else if (hasVectors ? !isMove(instruction) : types.contains(Type.I1) && !takesBooleans(instruction)) {
            return Optional.of(instruction.opcode() + " on " + types.getFirst());
        }
        return constantFault(instruction);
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
    private static boolean isConversion(Instruction instruction) {
        return switch (instruction.opcode()) {
            case ZEXT, SEXT -> !(instruction.type() instanceof Type.Vector) && isEntering(instruction.operand(0));
            case TRUNC -> !(instruction.type() instanceof Type.Vector) && isLeaving(instruction);
            case BITCAST -> isEntering(instruction.operand(0)) || isLeaving(instruction);
            case EXTRACTVALUE -> isEntering(instruction.operand(0));
            case INSERTVALUE -> isLeaving(instruction);
            case LOAD -> isNarrow(instruction.type()) || (touchesSlot(instruction, 0) && isLeaving(instruction));
            case STORE ->
                isNarrow(instruction.operand(0).type())
                        || (touchesSlot(instruction, 1) && isEntering(instruction.operand(0)));
            default -> false;
        };
    }

    private static boolean isEntering(Value value) {
        if (value instanceof Instruction source) {
            boolean passesOn = source.is(Opcode.BITCAST) || source.is(Opcode.EXTRACTVALUE);
            return passesOn ? isEntering(source.operand(0)) : isBoundary(source) || source.is(Opcode.LOAD);
        }
        return value instanceof Local;
    }

    private static boolean isLeaving(Instruction value) {
        return value.users().allSatisfy(user -> switch (user.opcode()) {
            case BITCAST, INSERTVALUE, STORE -> true;
            default -> isBoundary(user);
        });
    }

    private static boolean isNarrow(Type type) {
        return type instanceof Type.Int && (Layout.bits(type) == Byte.SIZE || Layout.bits(type) == Short.SIZE);
    }

    private static boolean touchesSlot(Instruction access, int pointer) {
        return access.operand(pointer) instanceof Instruction slot && slot.is(Opcode.ALLOCA);
    }
}
