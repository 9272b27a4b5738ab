package hvx.sim.session;

import static java.util.Objects.requireNonNull;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.elf.BuildNote;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Symbol;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.packet.Packet;
import hvx.sim.backtrace.Packets;
import hvx.sim.link.Image;
import hvx.sim.link.ImageSegment;
import hvx.sim.link.ImageSymbol;
import hvx.sim.machine.Machine;
import hvx.sim.runtime.RoutineFrame;
import hvx.sim.state.Slot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Finds where code passes the unnamed arguments of the supplied {@code printf} and its kin. */
final class PrintfArguments {
    private final Machine machine;
    private final Image image;
    /** By return address. */
    private final Map<Integer, Optional<CallSite>> sites = new HashMap<>();

    private PrintfArguments(Machine machine) {
        this.machine = machine;
        this.image = machine.image();
    }

    /** Whether they are on the stack, if all the files that call such a routine record it alike. */
    static Optional<Boolean> recordedIn(List<ObjectFile> files) {
        List<Set<Integer>> records = files.stream()
                .filter(file -> file.symbols().stream()
                        .anyMatch(symbol -> symbol.section() == Symbol.UNDEFINED && isVariadic(symbol.name())))
                .map(file -> BuildNote.UNNAMED_ON_STACK.valuesIn(file.sections()))
                .distinct()
                .toList();
        return records.size() == 1 && records.get(0).size() == 1
                ? Optional.of(records.get(0).contains(1))
                : Optional.empty();
    }

    /** Has each call judged by its own code. The machine must be one that looks on the stack when told to. */
    static void inferIn(Machine machine) {
        PrintfArguments finder = new PrintfArguments(machine);
        for (ImageSymbol symbol : machine.image().imports()) {
            if (isVariadic(symbol.name())) {
                machine.library()
                        .find(symbol.name())
                        .ifPresent(routine ->
                                machine.supply(symbol.name(), frame -> routine.run(finder.new Judged(frame, symbol))));
            }
        }
    }

    private static boolean isVariadic(String name) {
        return name.endsWith("printf") && !name.startsWith("v");
    }

    /** Empty for a jump in place of a call, which leaves no room for arguments on the stack. */
    private Optional<CallSite> siteOf(int returnAddress, ImageSymbol routine) {
        ImageSegment code = image.segmentAt(returnAddress - Integer.BYTES).orElse(null);
        if (code == null) {
            return Optional.empty();
        }
        NavigableSet<Integer> starts =
                new TreeSet<>(List.of(code.region().start(), code.region().end()));
        image.symbols().stream().filter(ImageSymbol::isFunction).forEach(symbol -> starts.add(symbol.address()));
        NavigableMap<Integer, Packet> function = Packets.between(
                code::wordAt,
                requireNonNull(starts.lower(returnAddress)),
                requireNonNull(starts.ceiling(returnAddress)));
        Map.Entry<Integer, Packet> call = function.lowerEntry(returnAddress);
        return call == null || callsAnother(call.getKey(), call.getValue(), routine)
                ? Optional.empty()
                : Optional.of(new CallSite(function, returnAddress));
    }

    /** A call of a place that has no name may be one of a library's stubs for the routine. */
    private boolean callsAnother(int address, Packet packet, ImageSymbol routine) {
        return packet.instructions().stream()
                .filter(each -> each.form().is(HexagonOp.call))
                .anyMatch(call -> call.form().operands().stream()
                        .anyMatch(operand -> operand.kind() == Operand.Kind.PC_RELATIVE
                                && address + call.value(operand) != routine.address()
                                && isNamed(address + call.value(operand))));
    }

    private boolean isNamed(int address) {
        return image.importAt(address).isPresent()
                || image.symbols().stream().anyMatch(symbol -> symbol.address() == address);
    }

    /** A frame that turns to the stack only if the call's code does. */
    private final class Judged implements RoutineFrame {
        private final RoutineFrame frame;
        private final ImageSymbol routine;
        private int words;

        Judged(RoutineFrame frame, ImageSymbol routine) {
            this.frame = frame;
            this.routine = routine;
        }

        @Override
        public int word() {
            words++;
            return frame.word();
        }

        @Override
        public long pair() {
            return frame.pair();
        }

        @Override
        public void beginUnnamed(Supplier<List<Integer>> sizes) {
            int returnAddress = machine.registers().word(Slot.LR);
            Optional<CallSite> site = sites.computeIfAbsent(returnAddress, absent -> siteOf(returnAddress, routine));
            List<Integer> wanted = sizes.get();
            if (site.isPresent()
                    && !wanted.isEmpty()
                    && site.get().passesOnStack(words, wanted).orElseThrow(() -> question(returnAddress))) {
                frame.beginUnnamed();
            }
        }

        private InputException question(int returnAddress) {
            return new InputException(
                    Location.of(image.name()),
                    "the code does not show where it passes the arguments of " + routine.name() + " before "
                            + image.describe(returnAddress)
                            + "; give --varargs registers for Linux, or --varargs stack for bare metal");
        }
    }
}
