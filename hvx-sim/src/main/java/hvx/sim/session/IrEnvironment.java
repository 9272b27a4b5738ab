package hvx.sim.session;

import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Environment;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Region;
import hvx.sim.memory.Vtcm;
import hvx.sim.runtime.Console;
import hvx.sim.runtime.Library;
import hvx.sim.runtime.Routine;
import hvx.sim.runtime.RoutineFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives the IR interpreter the memory and the library that machine code has. Memory holds no poison. */
final class IrEnvironment implements Environment {
    /** The interpreter has the whole stack, so a program's arguments and copied structures lie above it. */
    static final Region ARGUMENTS = new Region("the arguments", AddressSpace.STACK_END + (1 << 20), 4 << 20);

    private static final int MAX_MASKED_BYTES = 128;

    final Memory memory = new Memory();
    final Library library;
    final List<Region> undefinedSymbols = new ArrayList<>();
    private final Vtcm vtcm = new Vtcm();
    /** The bytes that are marked with a hidden bit. */
    private final Set<Integer> hiddenBits = new HashSet<>();

    private final List<Region> streams = new ArrayList<>();
    private final List<Region> constants = new ArrayList<>();
    private final Map<String, Routine> routines = new HashMap<>();

    IrEnvironment(Globals globals, Console console) {
        library = new Library(memory, console);
        memory.map(AddressSpace.STACK, AddressSpace.STACK_BYTES, Permissions.READ_WRITE);
        memory.map(ARGUMENTS.start(), ARGUMENTS.size(), Permissions.READ_WRITE);
        memory.map(Globals.START, Globals.END - Globals.START, Permissions.READ_WRITE);
        globals.variables().forEach(this::place);
    }

    List<Region> ownMemory(List<Region> variables) {
        List<Region> regions = new ArrayList<>(variables);
        regions.addAll(streams);
        regions.add(ARGUMENTS);
        return regions;
    }

    @Override
    public Vtcm vtcm() {
        return vtcm;
    }

    @Override
    public void read(AccessSite site, int address, MarkedBytes into, int offset, int size) {
        refuseAmong(undefinedSymbols, Fault.Kind.UNMAPPED, site, address, size);
        memory.read(site.kind(), address, into.bytes(), offset, size);
        Arrays.fill(into.marks(), offset, offset + size, (byte) 0);
        for (int at = 0; !hiddenBits.isEmpty() && at < size; at++) {
            into.marks()[offset + at] = (byte) (hiddenBits.contains(address + at) ? Marks.HIDDEN_BIT : 0);
        }
    }

    @Override
    public void write(AccessSite site, int address, MarkedBytes from, int offset, int size) {
        refuseAmong(undefinedSymbols, Fault.Kind.UNMAPPED, site, address, size);
        refuseAmong(constants, Fault.Kind.PROTECTED, site, address, size);
        memory.write(site.kind(), address, from.bytes(), offset, size);
        for (int at = 0; at < size; at++) {
            if ((from.marks()[offset + at] & Marks.HIDDEN_BIT) != 0) {
                hiddenBits.add(address + at);
            } else if (!hiddenBits.isEmpty()) {
                hiddenBits.remove(address + at);
            }
        }
    }

    @Override
    public void touch(AccessSite site, int address, int size) {
        int bytes = Math.min(size, MAX_MASKED_BYTES);
        memory.writeMasked(site.kind(), address, new byte[bytes], 0, bytes, 0, 0);
    }

    @Override
    public void call(Instruction call, String callee, List<MarkedBytes> arguments, MarkedBytes result) {
        Routine routine =
                routines.computeIfAbsent(callee, name -> library.find(name).orElseThrow(() -> Library.missing(name)));
        MarkedBytes.of(routine.run(new Operands(arguments.iterator())), result.size())
                .copyTo(0, result, 0, result.size());
    }

    private void place(Globals.Variable variable) {
        Region region = new Region(variable.global().name(), variable.address(), variable.size());
        if (!variable.isExternal()) {
            memory.poke(variable.address(), variable.initial().bytes());
            if (variable.global().kind() == GlobalVariable.Kind.CONSTANT) {
                constants.add(region);
            }
        } else if (Library.VARIABLES.containsKey(region.name())) {
            memory.store(region.start(), Integer.BYTES, Library.valueOf(region.name()));
            streams.add(region);
        } else {
            undefinedSymbols.add(region);
        }
    }

    /** Variables share pages here, so permissions cannot tell them apart. */
    private static void refuseAmong(List<Region> regions, Fault.Kind kind, AccessSite site, int address, int size) {
        for (int i = 0; address >= Globals.START && address < Globals.END && i < regions.size(); i++) {
            if (regions.get(i).contains(address)) {
                String state = kind == Fault.Kind.UNMAPPED ? "unmapped" : "protected";
                throw new Fault(kind, site.kind().describe(address, size) + " touches " + state + " memory", address);
            }
        }
    }

    private record Operands(Iterator<MarkedBytes> rest) implements RoutineFrame {
        @Override
        public int word() {
            return (int) pair();
        }

        @Override
        public long pair() {
            if (!rest.hasNext()) {
                throw new Fault(Fault.Kind.ABORT, "a library function is called with too few arguments");
            }
            MarkedBytes next = rest.next();
            return next.number(0, Math.min(Long.BYTES, next.size()));
        }
    }
}
