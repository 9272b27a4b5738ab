package hvx.sim.verify;

import hvx.core.ir.Argument;
import hvx.core.ir.Attributes;
import hvx.core.ir.Function;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.Contents;
import hvx.sim.machine.Arguments;
import hvx.sim.machine.Machine;
import hvx.sim.machine.Returned;
import hvx.sim.runtime.Frame;
import java.util.ArrayList;
import java.util.List;

/** Carries IR's values to and from a machine, where the Hexagon ABI puts them. */
final class MachineValues {
    private enum Carrier {
        NONE,
        WORD,
        PAIR,
        VECTOR,
        VECTOR_PAIR
    }

    private final Machine machine;
    private final int vectorBytes;

    MachineValues(Machine machine) {
        this.machine = machine;
        this.vectorBytes = machine.registers().vectorBytes();
    }

    /** The bits above a narrow argument are noise, unless an attribute says how it is extended. */
    Arguments arguments(Function function, List<Contents> values, long noise) {
        Arguments arguments = new Arguments();
        for (Argument parameter : function.arguments()) {
            Contents value = values.get(parameter.id());
            Attributes attributes = parameter.attributes();
            if (attributes.byValue().isPresent()) {
                int size = (int) Layout.allocationSize(attributes.byValue().get());
                arguments.byValue(machine.memory().peek((int) bits(value), size), attributes.alignment());
                continue;
            }
            switch (carrier(parameter.type())) {
                case WORD -> arguments.word((int) extend(parameter.type(), value, attributes, noise));
                case PAIR -> arguments.pair(extend(parameter.type(), value, attributes, noise));
                default -> arguments.vector(value.bytes());
            }
        }
        return arguments;
    }

    Contents result(Type type, Returned returned) {
        return switch (carrier(type)) {
            case NONE -> new Contents(0);
            case WORD, PAIR -> narrow(type, returned.pair());
            case VECTOR -> new Contents(returned.vector());
            case VECTOR_PAIR -> new Contents(returned.vectorPair());
        };
    }

    /** The arguments of a call that the candidate makes, of which the first {@code named} are declared. */
    List<Contents> take(Frame frame, Type.Signature passed, int named) {
        List<Contents> arguments = new ArrayList<>();
        for (Type type : passed.parameters()) {
            if (arguments.size() == named) {
                frame.beginUnnamed();
            }
            arguments.add(
                    switch (carrier(type)) {
                        case WORD -> narrow(type, frame.word());
                        case PAIR -> narrow(type, frame.pair());
                        default -> new Contents(frame.vectors(Contents.sizeOf(type) / vectorBytes));
                    });
        }
        return arguments;
    }

    /** Puts a vector result in its registers, or returns the bits of a scalar one. */
    long give(Type type, Contents result, Attributes attributes) {
        if (carrier(type) != Carrier.VECTOR && carrier(type) != Carrier.VECTOR_PAIR) {
            return result.size() == 0 ? 0 : extend(type, result, attributes, 0);
        }
        for (int index = 0; index < result.size() / vectorBytes; index++) {
            System.arraycopy(
                    result.bytes(),
                    index * vectorBytes,
                    machine.registers().vector(index).array(),
                    0,
                    vectorBytes);
        }
        return 0;
    }

    private Carrier carrier(Type type) {
        if (type == Type.Special.VOID) {
            return Carrier.NONE;
        }
        long size = Contents.sizeOf(type);
        boolean isScalar = type instanceof Type.Int || type instanceof Type.Pointer || type instanceof Type.Floating;
        boolean hasByteLanes = type instanceof Type.Vector vector && Layout.bits(vector.element()) % Byte.SIZE == 0;
        boolean isShortVector = hasByteLanes
                && Type.scalarOf(type) instanceof Type.Int
                && (size == Integer.BYTES || size == Long.BYTES);
        if ((isScalar && size <= Long.BYTES) || isShortVector) {
            return size <= Integer.BYTES ? Carrier.WORD : Carrier.PAIR;
        } else if (hasByteLanes && (size == vectorBytes || size == 2L * vectorBytes)) {
            return size == vectorBytes ? Carrier.VECTOR : Carrier.VECTOR_PAIR;
        }
        throw new Undecided("the ABI does not say where a value of type " + type + " is passed");
    }

    private static long extend(Type type, Contents value, Attributes attributes, long noise) {
        int spare = Long.SIZE - (int) Layout.bits(type);
        long high = bits(value) << spare;
        if (attributes.has("signext")) {
            return high >> spare;
        }
        return high >>> spare | (attributes.has("zeroext") ? 0 : noise & ~(-1L >>> spare));
    }

    private static Contents narrow(Type type, long bits) {
        return Contents.of(bits & -1L >>> (Long.SIZE - Layout.bits(type)), Contents.sizeOf(type));
    }

    private static long bits(Contents value) {
        return value.number(0, value.size());
    }
}
