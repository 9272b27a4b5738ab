package hvx.sim.verify.trial;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;

/**
 * One call that a trial is to make, whatever its plan says.
 *
 * @param memory the bytes that matter, by their addresses
 */
public record Example(List<MarkedBytes> arguments, SortedMap<Integer, Byte> memory) {
    /** The middle of a pointer argument's own buffer, which starts a page. */
    public static int home(Argument argument, Function function) {
        return new Buffers(function.arguments().size(), Set.of()).open(argument, 0);
    }

    /** Makes the buffers, and puts the bytes there. */
    void arrange(Function function, Buffers buffers, InitialMemory initial) {
        for (Argument argument : function.arguments().select(each -> each.type() instanceof Type.Pointer)) {
            int offset = (int) arguments.get(argument.id()).number(0, Integer.BYTES) - home(argument, function);
            buffers.open(argument, offset >= 0 && offset < Buffers.REACH ? offset : 0);
        }
        memory.forEach((address, value) -> initial.plant(address, Type.I8, MarkedBytes.of(value, 1)));
    }
}
