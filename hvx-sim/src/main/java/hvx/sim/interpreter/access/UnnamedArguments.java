package hvx.sim.interpreter.access;

import hvx.core.abi.Abi;
import hvx.core.abi.ArgumentPlaces;
import hvx.core.abi.Split;
import hvx.core.ir.Argument;
import hvx.core.ir.Attributes;
import hvx.core.ir.Function;
import hvx.core.ir.Layout;
import hvx.core.ir.Leaf;
import hvx.core.ir.Type;
import java.util.OptionalInt;

/**
 * Lays out the unnamed arguments of one call as the ABI does, since clang's code walks a {@code va_list} by itself. They
 * lie in one area: the six argument registers at its start, and the caller's stack from {@link #STACK} on.
 */
public final class UnnamedArguments {
    public static final int REGISTERS_END = Integer.BYTES * ArgumentPlaces.SCALAR_REGISTERS;
    public static final int STACK = 128;

    private final Abi abi;
    private final ArgumentPlaces places;
    private final int firstRegister;
    private final int firstOnStack;

    public UnnamedArguments(Function callee, Abi abi) {
        this.abi = abi;
        this.places = new ArgumentPlaces(abi.vectorBytes());
        if (abi.countsNamedParts()) {
            places.closeScalarRegistersAfter(callee.arguments().size());
        }
        if (abi.returnsInMemory(callee.signature().result())) {
            place(Type.PTR, Attributes.NONE);
        }
        for (Argument named : callee.arguments()) {
            place(named.type(), named.attributes());
        }
        places.beginUnnamed(!abi.usesMusl());
        this.firstRegister = Integer.BYTES * places.scalarsTaken();
        this.firstOnStack = STACK + places.stackBytes();
    }

    /** Where in the area the registers start that the named arguments leave. */
    public int firstRegister() {
        return firstRegister;
    }

    public int firstOnStack() {
        return firstOnStack;
    }

    /** The size of the area, for the arguments so far. */
    int end() {
        return STACK + places.paddedStackBytes();
    }

    /** Where in the area the next argument lies; none unless it is a structure, or has one part that is no vector. */
    OptionalInt place(Type type, Attributes attributes) {
        if (attributes.byValue().isPresent()) {
            Type copied = attributes.byValue().get();
            int alignment = attributes.has("align") ? attributes.alignment() : Layout.alignment(copied);
            return OptionalInt.of(STACK + places.copy((int) Layout.allocationSize(copied), alignment));
        }
        int parts = 0;
        OptionalInt last = OptionalInt.empty();
        for (Leaf leaf : Leaf.of(type)) {
            Split split = abi.split(leaf.type());
            if (split.startsEven()) {
                places.skipOddRegister();
            }
            for (int part = 0; part < split.count(); part++, parts++) {
                OptionalInt register = places.register(split.partBytes());
                last = register.isEmpty()
                        ? OptionalInt.of(STACK + places.stack(split.partBytes()))
                        : split.isInVectors()
                                ? OptionalInt.empty()
                                : OptionalInt.of(Integer.BYTES * register.getAsInt());
            }
        }
        return parts == 1 ? last : OptionalInt.empty();
    }
}
