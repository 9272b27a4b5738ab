package hvx.codegen.legal;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.withBits;

import hvx.core.api.Target;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/**
 * The next step that brings each type closer to a legal one.
 *
 * @param hasVectors whether the function may use HVX at all
 */
public record TypeTable(Target target, boolean hasVectors) {
    /** Up to here, a lane at a time in scalar registers beats the trip to the vector unit and back. */
    public static final int MOST_SCALAR_LANES = 4;

    public enum Action {
        /** Fills one register, or several. */
        LEGAL,
        /** Each lane moves into a wider one, whose upper bits do not matter. */
        PROMOTE,
        /** Each lane becomes several words. */
        EXPAND,
        /** The lanes go into several registers. */
        SPLIT,
        /** Lanes that do not matter fill the last register. */
        WIDEN,
        /** Each lane becomes a scalar. */
        SCALARIZE
    }

    public Action action(Type type) {
        if (type instanceof Type.Vector vector) {
            return vectorAction(vector);
        } else if (type instanceof Type.Int integer && integer.bits() > 1) {
            return !container(type).equals(type)
                    ? Action.PROMOTE
                    : integer.bits() > Long.SIZE ? Action.EXPAND : Action.LEGAL;
        }
        return type == Type.Floating.HALF || type == Type.Floating.BFLOAT ? Action.PROMOTE : Action.LEGAL;
    }

    /** The integer type that a promoted one moves into. */
    public static Type container(Type type) {
        int bits = bits(type);
        return withBits(
                type,
                type instanceof Type.Vector && bits <= Integer.SIZE
                        ? Math.max(Byte.SIZE, Shapes.ceilingPowerOfTwo(bits))
                        : Shapes.ceilingQuotient(bits, Integer.SIZE) * Integer.SIZE);
    }

    /** The width of the lanes that a mask was made from, in which it can be spread at least cost. */
    public static int naturalBits(Value mask) {
        return mask instanceof Instruction made && (made.is(Opcode.ICMP) || made.is(Opcode.FCMP))
                ? Math.min(Integer.SIZE, bits(container(made.operand(0).type())))
                : Byte.SIZE;
    }

    /** Whether the type is a vector that HVX holds with its lanes as they are. */
    public boolean isNative(Type type) {
        Action action = action(type);
        return type instanceof Type.Vector
                && (action == Action.LEGAL || action == Action.SPLIT || action == Action.WIDEN);
    }

    /** What the action makes of the type, as in "split into 4 registers". */
    public String describe(Type type) {
        int registers = Shapes.ceilingQuotient((int) Layout.storeSize(type), target.vectorBytes());
        String room = bits(type) == 1 ? "predicates" : registers == 1 ? "one register" : registers + " registers";
        return switch (action(type)) {
            case LEGAL -> "legal";
            case PROMOTE -> "promoted to " + container(type);
            case EXPAND -> "expanded into " + bits(type) / Integer.SIZE + " of " + withBits(type, Integer.SIZE);
            case SPLIT -> "split into " + room;
            case WIDEN -> "widened to fill " + room;
            case SCALARIZE -> "scalarized";
        };
    }

    public boolean isScalarized(Type type) {
        return action(type) == Action.SCALARIZE;
    }

    private Action vectorAction(Type.Vector vector) {
        Type element = vector.element();
        boolean isWideFloat = element instanceof Type.Floating && bits(element) > Integer.SIZE;
        if (!hasVectors || vector.lanes() <= MOST_SCALAR_LANES || element instanceof Type.Pointer || isWideFloat) {
            return Action.SCALARIZE;
        } else if (bits(element) > 1 && bits(container(vector)) != bits(element)) {
            return Action.PROMOTE;
        } else if (bits(element) > Integer.SIZE) {
            return Action.EXPAND;
        }
        long bytes = (long) vector.lanes() * Shapes.ceilingQuotient(bits(element), Byte.SIZE);
        if (bytes % target.vectorBytes() != 0) {
            return Action.WIDEN;
        }
        return bytes == target.vectorBytes() ? Action.LEGAL : Action.SPLIT;
    }
}
