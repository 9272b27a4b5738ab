package hvx.core.rules;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.withBits;

import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicShape;
import hvx.core.ir.IntrinsicShape.Domain;
import hvx.core.ir.IntrinsicShape.Role;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.InstructionTable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/**
 * What rules call an operation.
 *
 * @param variant a compare's condition, a call's {@link Intrinsic} or {@link HexagonOp}, a {@link Helper}, or else the
 *     opcode again
 */
public record Mnemonic(Opcode opcode, Enum<?> variant) {
    /** The operations that only rules have. */
    public enum Helper {
        /** A pointer and a number of bytes. */
        OFFSET,
        /** In a pattern: a vector with this scalar in every lane. */
        SPLAT,
        /** In a vector rule: a word filled with copies of so many low bits of a scalar. */
        REPEAT,
        /** In a scalar rule: the halves of a pair, and the second result of an instruction. */
        LOW,
        HIGH,
        SECOND
    }

    static final Map<String, Type> ELEMENTS = Map.of(
            "i1", Type.I1,
            "i8", Type.I8,
            "i16", Type.I16,
            "i32", Type.I32,
            "i64", Type.I64,
            "f16", Type.Floating.HALF,
            "bf16", Type.Floating.BFLOAT,
            "f32", Type.Floating.FLOAT,
            "f64", Type.Floating.DOUBLE);

    private static final Map<String, Mnemonic> BY_NAME = new HashMap<>();

    static {
        MutableList<Mnemonic> all = Lists.mutable.of(Opcode.values()).collect(Mnemonic::of);
        for (Comparison condition : Comparison.values()) {
            if (condition.compareTo(Comparison.ULE) <= 0) {
                all.add(new Mnemonic(Opcode.ICMP, condition));
            }
            if (condition.compareTo(Comparison.UGT) >= 0) {
                all.add(new Mnemonic(Opcode.FCMP, condition));
            }
        }
        for (Enum<?> variant : Lists.mutable.<Enum<?>>of(Helper.values()).withAll(List.of(Intrinsic.values()))) {
            all.add(new Mnemonic(Opcode.CALL, variant));
        }
        all.each(mnemonic -> BY_NAME.put(mnemonic.toString(), mnemonic));
    }

    public static Mnemonic of(Opcode opcode) {
        return new Mnemonic(opcode, opcode);
    }

    static Optional<Mnemonic> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name))
                .or(() -> InstructionTable.named(name).map(op -> new Mnemonic(Opcode.CALL, op)));
    }

    boolean commutes() {
        return opcode.commutes() || (variant instanceof Intrinsic intrinsic && intrinsic.isExtreme());
    }

    /** Whether the type of the result leaves that of the first operand open. */
    boolean converts() {
        return opcode.kind() == Opcode.Kind.CAST
                || variant instanceof Comparison
                || (variant instanceof Intrinsic intrinsic
                        && shape(intrinsic).resultAndParameters().get(0) != Role.T);
    }

    /** Whether a call ends in a flag that says when it is poison. Rules leave that out. */
    public boolean hasPoisonFlag() {
        return variant == Intrinsic.ABS || variant == Intrinsic.CTLZ || variant == Intrinsic.CTTZ;
    }

    /** Whether IR has the operation from a first operand to a result with such lanes. */
    boolean isDefined(Type source, Type result) {
        boolean fromInteger = source instanceof Type.Int;
        boolean fromFloat = source instanceof Type.Floating;
        boolean toInteger = result instanceof Type.Int;
        boolean toFloat = result instanceof Type.Floating;
        int growth = bits(result) - bits(source);
        return switch (opcode) {
            case SELECT, FREEZE -> true;
            case ICMP, FCMP -> result.equals(Type.I1) && fromFloat == (opcode == Opcode.FCMP);
            case ZEXT, SEXT, TRUNC -> fromInteger && toInteger && (opcode == Opcode.TRUNC ? growth < 0 : growth > 0);
            case FPEXT, FPTRUNC -> fromFloat && toFloat && (opcode == Opcode.FPTRUNC ? growth < 0 : growth > 0);
            case SITOFP, UITOFP -> fromInteger && toFloat;
            case FPTOSI, FPTOUI -> fromFloat && toInteger;
            case PTRTOINT, PTRTOADDR -> source instanceof Type.Pointer && toInteger;
            case INTTOPTR -> fromInteger && result instanceof Type.Pointer;
            case BITCAST -> growth == 0 && (fromInteger || fromFloat) && (toInteger || toFloat);
            case FADD, FSUB, FMUL, FDIV, FREM, FNEG -> toFloat;
            case CALL ->
                variant instanceof Intrinsic intrinsic
                        ? (shape(intrinsic).domain() == Domain.FLOATS ? fromFloat : fromInteger)
                                && (!converts() || (toInteger && bits(result) > 1))
                                && (intrinsic != Intrinsic.BSWAP || bits(result) % Short.SIZE == 0)
                        : variant == Helper.SPLAT || (variant == Helper.OFFSET && result instanceof Type.Pointer);
            default -> opcode.kind() == Opcode.Kind.BINARY && toInteger;
        };
    }

    /** The types of all operands, given that of the first; for a select, of its second. */
    ImmutableList<Type> operands(Type source) {
        if (variant instanceof Intrinsic intrinsic) {
            ImmutableList<Role> roles = Lists.immutable.ofAll(shape(intrinsic).resultAndParameters());
            return roles.subList(1, roles.size() - (hasPoisonFlag() ? 1 : 0))
                    .collect(role -> role == Role.T ? source : Type.I32);
        } else if (variant instanceof Helper helper) {
            return helper == Helper.SPLAT
                    ? Lists.immutable.of(Type.scalarOf(source))
                    : Lists.immutable.of(source, Type.I32);
        } else if (opcode == Opcode.SELECT) {
            return Lists.immutable.of(withBits(source, 1), source, source);
        }
        return opcode.kind() == Opcode.Kind.CAST || opcode == Opcode.FNEG || opcode == Opcode.FREEZE
                ? Lists.immutable.of(source)
                : Lists.immutable.of(source, source);
    }

    private static IntrinsicShape shape(Intrinsic intrinsic) {
        return intrinsic.shape().orElse(new IntrinsicShape(Domain.INTEGERS, List.of(Role.T, Role.T, Role.T)));
    }

    @Override
    public String toString() {
        boolean needsPrefix = opcode == Opcode.FCMP || variant == Intrinsic.TRUNC;
        return variant instanceof HexagonOp
                ? variant.name()
                : (needsPrefix ? "f" : "") + variant.name().toLowerCase(Locale.ROOT);
    }
}
