package hvx.sim.session;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.ir.Function;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.machine.Arguments;
import hvx.sim.machine.Arguments.Argument;
import hvx.sim.memory.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Converts between the host's untyped values and IR's typed ones. */
final class IrValues {
    private IrValues() {}

    /** Checks the arguments against the function's parameters, which machine code cannot offer. */
    static List<MarkedBytes> bind(Function function, Arguments arguments, Memory memory) {
        List<Type> parameters = function.signature().parameters().castToList();
        List<Argument> given = arguments.list();
        if (given.size() != parameters.size()) {
            throw error(function, "takes " + parameters.size() + " arguments, not " + given.size());
        }
        List<MarkedBytes> bound = new ArrayList<>();
        int copies = IrEnvironment.ARGUMENTS.start();
        for (int i = 0; i < given.size(); i++) {
            Argument argument = given.get(i);
            Type type = parameters.get(i);
            if (!fits(argument, type)) {
                throw error(function, "takes a value of type " + type + " as argument " + (i + 1));
            } else if (argument.kind() == Arguments.Kind.STRUCTURE) {
                copies = (copies + argument.alignment() - 1) & -argument.alignment();
                memory.poke(copies, argument.bytes());
                bound.add(MarkedBytes.of(copies, Integer.BYTES));
                copies += argument.bytes().length;
            } else if (argument.kind() == Arguments.Kind.INTEGER) {
                bound.add(new MarkedBytes(Arrays.copyOf(argument.bytes(), (int) Layout.storeSize(type))));
            } else {
                bound.add(new MarkedBytes(argument.bytes()));
            }
        }
        return bound;
    }

    /** The first eight bytes of a value. */
    static long scalar(MarkedBytes value) {
        return value.number(0, Math.min(Long.BYTES, value.size()));
    }

    static String show(LaneNotation lanes, Type type, MarkedBytes value) {
        Type lane = Type.scalarOf(type);
        if (value.size() == 0) {
            return "void";
        } else if (lane instanceof Type.Pointer && value.size() == Integer.BYTES) {
            return "0x%08x".formatted(scalar(value));
        }
        List<String> words = new ArrayList<>();
        if (type instanceof Type.Vector vector && Layout.bits(lane) == 1) {
            for (int bit = 0; bit < vector.lanes(); bit++) {
                words.add(Integer.toString(value.bytes()[bit / Byte.SIZE] >> (bit % Byte.SIZE) & 1));
            }
            return Trace.compact(words);
        }
        words.addAll(lanes.format(suffixOf(lane), value.bytes()));
        for (int i = 0; i < value.size(); i++) {
            if (Marks.isPoison(value.marks()[i])) {
                words.set(i * words.size() / value.size(), "poison");
            }
        }
        return Trace.compact(words);
    }

    private static String suffixOf(Type lane) {
        return switch (lane.toString()) {
            case "i16" -> "h";
            case "i32" -> "w";
            case "i64" -> "d";
            case "half" -> "hf";
            case "bfloat" -> "bf";
            case "float" -> "sf";
            case "double" -> "df";
            default -> "ub";
        };
    }

    private static boolean fits(Argument argument, Type type) {
        boolean hasSize = Layout.storeSize(type) == argument.bytes().length;
        return switch (argument.kind()) {
            // Machine code needs the width to be right, so IR asks for the same.
            case INTEGER ->
                !(type instanceof Type.Floating)
                        && (hasSize
                                || (argument.bytes().length == Integer.BYTES
                                        && Layout.storeSize(type) < Integer.BYTES));
            case FLOAT -> type instanceof Type.Floating && hasSize;
            case VECTOR -> type instanceof Type.Vector && hasSize;
            case TYPED ->
                hasSize && Type.scalarOf(argument.typed().orElseThrow().type()).equals(Type.scalarOf(type));
            case STRUCTURE, RESULT_ROOM -> type instanceof Type.Pointer;
        };
    }

    private static InputException error(Function function, String what) {
        return new InputException(Location.of(function.module().source().name()), function.name() + " " + what);
    }
}
