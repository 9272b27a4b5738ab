package hvx.sim.backtrace;

import hvx.core.api.Location;
import hvx.core.ir.DebugNode;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.packet.PacketInstruction;
import hvx.core.source.SourceText;
import hvx.core.text.IrNames;
import hvx.sim.dwarf.SourceFrame;
import hvx.sim.machine.Machine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Frames from the innermost outward, and the text that shows them.
 *
 * @param others lines that the first frame may be at as well
 */
public record Backtrace(List<SourceFrame> frames, List<Location> others) {
    private static final int MOST_SHOWN = 32;

    /** Where a machine stands. If an access to an address has faulted, the first frame is that access's. */
    public static Backtrace of(Machine machine, OptionalInt address) {
        List<PacketInstruction> accesses = address.isEmpty()
                ? List.of()
                : machine.packetAt(machine.pc())
                        .map(packet -> PacketOrigin.accessesOf(packet, address.getAsInt(), machine.registers()))
                        .orElse(List.of());
        return of(machine, PacketOrigin.ofAccesses(machine.image(), machine.pc(), accesses));
    }

    public static Backtrace of(Machine machine, PacketOrigin innermost) {
        List<SourceFrame> frames = new ArrayList<>(innermost.frames());
        for (int address : new Unwinder(machine).returnAddresses(MOST_SHOWN)) {
            frames.addAll(PacketOrigin.of(machine.image(), Packets.before(machine.image(), address))
                    .frames());
        }
        return new Backtrace(frames, innermost.others());
    }

    /** Of an instruction of IR, and then the calls that led to it. */
    public static Backtrace of(List<Instruction> instructions) {
        return new Backtrace(
                instructions.stream().flatMap(each -> framesOf(each).stream()).toList(), List.of());
    }

    private static List<SourceFrame> framesOf(Instruction instruction) {
        Function function = instruction.block().function();
        List<SourceFrame> frames = new ArrayList<>();
        for (DebugNode at = instruction.sourceLocation(function.module().metadata());
                at.is("DILocation") && frames.size() <= MOST_SHOWN;
                at = at.node("inlinedAt")) {
            DebugNode file = at.node("scope").node("file");
            String path = SourceText.shortPath(
                    IrNames.unescape(file.text("directory")), IrNames.unescape(file.text("filename")));
            Location location = new Location(path, (int) at.number("line"), (int) at.number("column"));
            frames.add(new SourceFrame(
                    functionOf(at), location, at.node("inlinedAt").exists()));
        }
        return frames.stream().anyMatch(SourceFrame::hasLine)
                ? frames
                : List.of(new SourceFrame(function.name(), function.locate(instruction), false));
    }

    private static String functionOf(DebugNode location) {
        Set<DebugNode> seen = new HashSet<>();
        DebugNode scope = location;
        while (!scope.is("DISubprogram") && seen.add(scope)) {
            scope = scope.node("scope");
        }
        return IrNames.unescape(scope.text("name"));
    }

    /** The innermost line that is known. */
    public Optional<Location> line() {
        return frames.stream().filter(SourceFrame::hasLine).findFirst().map(SourceFrame::location);
    }

    /** Whether the first frame is in another file than the one that runs. */
    public boolean leadsOutOf(Location place) {
        return line().filter(line -> !line.file().equals(place.file())).isPresent();
    }

    /** A line for each frame, such as "#1 middle at kernel.c:6:56: helper(p, n);". */
    public List<String> lines() {
        SourceText text = new SourceText();
        List<String> lines = new ArrayList<>();
        for (SourceFrame frame : frames.subList(0, Math.min(frames.size(), MOST_SHOWN))) {
            lines.add("#" + lines.size() + " " + describe(frame, text));
        }
        lines.addAll(Math.min(1, lines.size()), alternatives(text));
        if (frames.size() > MOST_SHOWN) {
            lines.add("and more callers");
        }
        return lines;
    }

    /** Puts the source's line, if there is one, above what is said of a place in the code that runs. */
    public String above(Location place, String description) {
        if (!leadsOutOf(place)) {
            return description;
        }
        SourceText text = new SourceText();
        List<String> lines = new ArrayList<>(List.of(text.quote(line().orElseThrow())));
        alternatives(text).forEach(line -> lines.add(line.strip()));
        frames.stream()
                .skip(1)
                .map(frame -> new SourceFrame(frame.function(), frame.location(), false))
                .forEach(frame -> lines.add("inlined into " + describe(frame, text)));
        lines.add(description);
        return String.join("\n    ", lines);
    }

    private List<String> alternatives(SourceText text) {
        return others.stream()
                .map(line -> "   or, in the same packet, " + text.quote(line))
                .toList();
    }

    private static String describe(SourceFrame frame, SourceText text) {
        return SourceText.printable((frame.function() + (frame.isInlined() ? " (inlined)" : "")).strip())
                + (frame.hasLine() ? " at " + text.quote(frame.location()) : "");
    }
}
