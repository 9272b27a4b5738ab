package hvx.sim.verify.candidate;

import hvx.core.abi.Abi;
import hvx.core.ir.Argument;
import hvx.core.ir.Attributes;
import hvx.core.ir.Function;
import hvx.core.ir.Layout;
import hvx.core.ir.Leaf;
import hvx.core.ir.Type;
import hvx.sim.interpreter.access.UnnamedArguments;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.machine.ArgumentParts;
import hvx.sim.machine.Arguments;
import hvx.sim.machine.CalleeFrame;
import hvx.sim.machine.Machine;
import hvx.sim.machine.RegisterContents;
import hvx.sim.machine.Returned;
import hvx.sim.memory.LittleEndian;
import hvx.sim.state.Slot;
import hvx.sim.verify.trial.MemoryMap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;

/** Carries IR's values to and from a machine, where the {@link Abi} of the function that is checked puts them. */
final class MachineValues {
    /**
     * What the candidate passes in a call. A structure that is passed by value is given as the address of its copy.
     *
     * @param resultRoom where a result goes that registers do not return
     */
    record Passed(List<MarkedBytes> arguments, int resultRoom) {}

    private final Machine machine;
    private final Abi abi;

    MachineValues(Machine machine, Abi abi) {
        this.machine = machine;
        this.abi = abi;
    }

    /** The bits above a narrow argument are noise, unless an attribute says how it is extended. */
    Arguments arguments(Function function, List<MarkedBytes> values, long noise) {
        Arguments arguments = new Arguments();
        if (function.signature().variadic() && abi.countsNamedParts()) {
            arguments.setNamedParts(function.arguments().size());
        }
        Type result = function.signature().result();
        if (abi.returnsInMemory(result)) {
            arguments.resultRoom(MarkedBytes.sizeOf(result), abi.resultAlignment(result));
        }
        for (Argument parameter : function.arguments()) {
            MarkedBytes value = values.get(parameter.id());
            Attributes attributes = parameter.attributes();
            if (attributes.byValue().isPresent()) {
                int address = (int) value.number(0, value.size());
                arguments.byValue(machine.memory().peek(address, copySize(attributes)), copyAlignment(attributes));
                continue;
            }
            for (Leaf leaf : Leaf.of(parameter.type())) {
                arguments.typed(
                        bytesOf(leaf, value),
                        new Arguments.Typed(leaf.type(), Optional.of(abi), filler(leaf, attributes, noise)));
            }
        }
        if (function.signature().variadic()) {
            addUnnamed(new UnnamedArguments(function, abi), arguments);
        }
        return arguments;
    }

    private void addUnnamed(UnnamedArguments layout, Arguments arguments) {
        MarkedBytes area = new MarkedBytes(machine.memory().peek(MemoryMap.UNNAMED_ARGUMENTS, MemoryMap.UNNAMED_BYTES));
        for (int at = layout.firstRegister(); at < UnnamedArguments.REGISTERS_END; at += Integer.BYTES) {
            arguments.word((int) area.number(at, Integer.BYTES));
        }
        int start = Math.min(layout.firstOnStack(), area.size());
        arguments.byValue(area.slice(start, area.size() - start).bytes(), Integer.BYTES);
    }

    MarkedBytes result(Type type, Returned returned) {
        MarkedBytes result = new MarkedBytes(MarkedBytes.sizeOf(type));
        ByteBuffer scalars = ByteBuffer.wrap(LittleEndian.of(returned.pair(), Long.BYTES));
        for (Leaf leaf : Leaf.of(type)) {
            ArgumentParts parts = ArgumentParts.of(leaf.type(), abi);
            if (abi.returnsInMemory(type)) {
                int address = returned.firstArgument() + leaf.offset();
                put(leaf, parts.fromMemory(machine.memory().peek(address, MarkedBytes.sizeOf(leaf.type()))), result);
                continue;
            }
            ByteBuffer source = parts.split().isInVectors() ? ByteBuffer.wrap(returned.vectorPair()) : scalars;
            List<byte[]> found = new ArrayList<>();
            while (found.size() < parts.split().count()) {
                byte[] part = new byte[parts.split().partBytes()];
                source.get(part);
                found.add(part);
            }
            put(leaf, parts.join(found), result);
        }
        return result;
    }

    /** The arguments of a call that the candidate makes, the unnamed ones too. */
    Passed take(Type.Signature passed, ListIterable<Attributes> attributes, Type.Signature declared) {
        CalleeFrame frame = machine.calleeFrame();
        int named = declared.parameters().size();
        if (declared.variadic() && abi.countsNamedParts()) {
            frame.closeScalarRegistersAfter(named);
        }
        int resultRoom = abi.returnsInMemory(passed.result()) ? frame.word() : 0;
        List<MarkedBytes> arguments = new ArrayList<>();
        for (Type type : passed.parameters()) {
            if (arguments.size() == named) {
                frame.beginUnnamed();
            }
            Attributes stated = attributes.get(arguments.size());
            MarkedBytes value = new MarkedBytes(MarkedBytes.sizeOf(type));
            if (stated.byValue().isPresent()) {
                value = MarkedBytes.of(frame.copy(copySize(stated), copyAlignment(stated)), Integer.BYTES);
            } else {
                for (Leaf leaf : Leaf.of(type)) {
                    put(leaf, frame.value(ArgumentParts.of(leaf.type(), abi)), value);
                }
            }
            arguments.add(value);
        }
        return new Passed(arguments, resultRoom);
    }

    /** Puts a call's result in memory or in vector registers, and returns the bits that belong in r1:0. */
    long give(Passed call, Type type, MarkedBytes result, Attributes attributes, long noise) {
        ByteBuffer scalars =
                ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(0, noise);
        for (Leaf leaf : Leaf.of(type)) {
            ArgumentParts parts = ArgumentParts.of(leaf.type(), abi);
            if (abi.returnsInMemory(type)) {
                machine.memory().write(call.resultRoom() + leaf.offset(), parts.toMemory(bytesOf(leaf, result)));
            } else {
                parts.cut(bytesOf(leaf, result), filler(leaf, attributes, noise))
                        .forEach(
                                parts.split().isInVectors()
                                        ? part -> RegisterContents.write(machine.registers(), Slot.V0, part)
                                        : scalars::put);
            }
        }
        return scalars.getLong(0);
    }

    /** clang takes a boolean to be 0 or 1, with or without an attribute. */
    private static ArgumentParts.Filler filler(Leaf leaf, Attributes attributes, long noise) {
        if (attributes.has("signext")) {
            return ArgumentParts.Filler.SIGN;
        }
        return attributes.has("zeroext") || Type.scalarOf(leaf.type()).equals(Type.I1)
                ? ArgumentParts.Filler.ZEROS
                : new ArgumentParts.Filler(false, noise);
    }

    private static int copySize(Attributes attributes) {
        return (int) Layout.allocationSize(attributes.byValue().orElseThrow());
    }

    private static int copyAlignment(Attributes attributes) {
        return attributes.has("align")
                ? attributes.alignment()
                : Layout.alignment(attributes.byValue().orElseThrow());
    }

    private static byte[] bytesOf(Leaf leaf, MarkedBytes whole) {
        return Arrays.copyOfRange(whole.bytes(), leaf.offset(), leaf.offset() + MarkedBytes.sizeOf(leaf.type()));
    }

    private static void put(Leaf leaf, byte[] bytes, MarkedBytes whole) {
        System.arraycopy(bytes, 0, whole.bytes(), leaf.offset(), bytes.length);
    }
}
