package hvx.sim.interpreter;

import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.core.text.IrReader;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Environment;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.interpreter.state.RunRules;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.memory.Vtcm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A module with plain memory to run in, which starts as zeroes. */
final class FlatMemory implements Environment {
    private static final int PAGE = 1 << 17;

    private final Map<Integer, MarkedBytes> pages = new HashMap<>();
    private final IrModule module;
    private final Interpreter interpreter;

    FlatMemory(String ir, TargetOverride target) {
        module = IrReader.read(new Source("test.ll", ir));
        Globals globals = new Globals(module, Map.of());
        globals.variables().forEach(variable -> put(variable.address(), variable.initial()));
        interpreter = new Interpreter(globals, target);
    }

    MarkedBytes run(String name, long... arguments) {
        Function function = (Function) module.global(name).orElseThrow();
        List<MarkedBytes> values = function.arguments()
                .collectWithIndex((each, index) -> MarkedBytes.of(arguments[index], MarkedBytes.sizeOf(each.type())))
                .castToList();
        return interpreter.call(function, values, this, new RunRules(1_000_000, true, (byte) 0, 0));
    }

    void put(int address, MarkedBytes contents) {
        contents.copyTo(0, page(address), address & (PAGE - 1), contents.size());
    }

    MarkedBytes get(int address, int size) {
        return page(address).slice(address & (PAGE - 1), size);
    }

    @Override
    public Vtcm vtcm() {
        return new Vtcm();
    }

    @Override
    public void read(AccessSite site, int address, MarkedBytes into, int offset, int size) {
        get(address, size).copyTo(0, into, offset, size);
    }

    @Override
    public void write(AccessSite site, int address, MarkedBytes from, int offset, int size) {
        put(address, from.slice(offset, size));
    }

    @Override
    public void touch(AccessSite site, int address, int size) {}

    @Override
    public void allocate(int address, int size) {
        page(address).poison(address & (PAGE - 1), size);
    }

    @Override
    public void call(Instruction call, String callee, List<MarkedBytes> arguments, MarkedBytes result) {
        throw Halt.unsupported(callee);
    }

    private MarkedBytes page(int address) {
        return pages.computeIfAbsent(address & -PAGE, start -> new MarkedBytes(PAGE));
    }
}
