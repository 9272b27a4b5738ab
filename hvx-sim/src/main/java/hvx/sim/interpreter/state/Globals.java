package hvx.sim.interpreter.state;

import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IrModule;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.compute.ConstantCells;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/** Where a module's variables and functions lie, and what the variables hold when the program starts. */
public final class Globals {
    /** Globals that are given no other address lie from here up to {@link #END}. */
    public static final int START = 0x0800_0000;

    public static final int END = 0x1000_0000;

    /** Keeps a vector that is read across the end of one variable out of the next. */
    private static final int GAP = 256;
    /** The room left for a variable of another module, whose type may not tell its size. */
    private static final int EXTERNAL_BYTES = 1 << 16;

    /** {@code initial} is empty for a variable that holds zeroes, and for one that another module defines. */
    public record Variable(GlobalVariable global, int address, int size, MarkedBytes initial) {
        public boolean isExternal() {
            return global.initializer().isEmpty();
        }
    }

    private final Map<String, Integer> addresses;
    private final MutableIntObjectMap<Function> functions = IntObjectMaps.mutable.empty();
    private final MutableList<Variable> variables = Lists.mutable.empty();

    /**
     * Lays out the globals, leaving those named in {@code fixed} where it says.
     *
     * @throws Halt if they do not fit, or an initializer cannot be evaluated
     */
    public Globals(IrModule module, Map<String, Integer> fixed) {
        addresses = new LinkedHashMap<>(fixed);
        long next = fixed.values().stream()
                .filter(address -> address >= START && address <= END)
                .reduce(START, Math::max);
        MutableList<Global> placed = module.globals().select(Globals::takesRoom);
        for (Global global : placed.reject(each -> fixed.containsKey(each.name()))) {
            long alignment = global instanceof GlobalVariable variable ? Math.max(variable.alignment(), GAP) : GAP;
            next = (next + GAP + alignment - 1) & -alignment;
            addresses.put(global.name(), (int) next);
            next += roomFor(global);
            if (next > END) {
                throw Halt.unsupported("more than " + ((END - START) >> 20) + " MiB of global variables");
            }
        }
        // No symbol has an empty name. This entry makes a module that is laid out after this one start further on.
        addresses.put("", (int) next);
        ConstantCells constants = new ConstantCells(this::address, false);
        placed.selectInstancesOf(Function.class).each(function -> functions.put(address(function), function));
        placed.selectInstancesOf(GlobalVariable.class).each(global -> define(global, constants));
    }

    /** By name; fit to be another module's {@code fixed} addresses. */
    public Map<String, Integer> addresses() {
        return Map.copyOf(addresses);
    }

    public List<Variable> variables() {
        return variables.asUnmodifiable();
    }

    public int address(Global global) {
        Integer address = addresses.get(global.name());
        if (address == null) {
            throw Halt.unsupported("the address of " + global);
        }
        return address;
    }

    public Optional<Function> functionAt(int address) {
        return Optional.ofNullable(functions.get(address));
    }

    private void define(GlobalVariable global, ConstantCells constants) {
        Constant value = global.initializer().orElse(new Constant.Zero(global.valueType()));
        int size = (int) roomFor(global);
        MarkedBytes initial = new MarkedBytes(value instanceof Constant.Zero ? 0 : size);
        constants.write(value, initial, 0);
        variables.add(new Variable(global, address(global), size, initial));
    }

    private static boolean takesRoom(Global global) {
        return !IntrinsicTable.isReserved(global.name())
                && !(global instanceof GlobalVariable variable && variable.kind() == GlobalVariable.Kind.ALIAS);
    }

    private static long roomFor(Global global) {
        if (!(global instanceof GlobalVariable variable)) {
            return Integer.BYTES;
        }
        Type type = variable.valueType();
        long size = type instanceof Type.Named named && named.body() == null ? 0 : Layout.allocationSize(type);
        return variable.initializer().isPresent() ? size : Math.max(size, EXTERNAL_BYTES);
    }
}
