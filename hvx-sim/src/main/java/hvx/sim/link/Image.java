package hvx.sim.link;

import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.sim.dwarf.DebugModule;
import hvx.sim.dwarf.LineRow;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Region;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Code and data at their final addresses. It never changes, so machines on several threads may share it.
 *
 * @param target what the files say of themselves
 * @param imports the symbols that nothing defined, each at an address where nothing is mapped
 * @param lines the source line of each packet that came from assembly
 * @param modules the debug information of each linked file, or of all the objects as one
 */
public record Image(
        String name,
        Target target,
        List<ImageSegment> segments,
        List<ImageSymbol> symbols,
        List<ImageSymbol> imports,
        Map<Integer, Location> lines,
        List<DebugModule> modules,
        Start start) {

    /** How an image begins to run. */
    public sealed interface Start {}

    /** A Linux program, with the address and count of its program headers. */
    public record Executable(int entry, int headers, int headerCount) implements Start {}

    /**
     * Objects that the linker placed.
     *
     * @param threadLocals the first thread's variables, whose end is its thread pointer
     * @param firstCode the first code section, which is all there is to a bare sequence of packets
     * @param constructors where the addresses lie of the functions that run before {@code main}, in their order
     */
    public record Linked(int globalPointer, Region threadLocals, Region firstCode, List<Integer> constructors)
            implements Start {}

    /** The global symbol of this name, or else the first local one. */
    public Optional<ImageSymbol> symbol(String name) {
        return symbols.stream()
                .filter(symbol -> symbol.name().equals(name))
                .max(Comparator.comparing(ImageSymbol::isGlobal));
    }

    public Optional<ImageSegment> segmentAt(int address) {
        for (ImageSegment segment : segments) {
            if (segment.region().contains(address)) {
                return Optional.of(segment);
            }
        }
        return Optional.empty();
    }

    public boolean contains(int address) {
        return segmentAt(address).isPresent();
    }

    /** What some addresses hold before any code has run. */
    public byte[] initialBytes(Region region) {
        byte[] bytes = new byte[region.size()];
        fill(region.start(), bytes);
        return bytes;
    }

    public Optional<ImageSymbol> importAt(int address) {
        for (ImageSymbol symbol : imports) {
            if (symbol.address() == address) {
                return Optional.of(symbol);
            }
        }
        return Optional.empty();
    }

    /** The address after the highest segment. */
    public int end() {
        return segments.stream()
                .map(segment -> segment.region().end())
                .max(Integer::compareUnsigned)
                .orElse(0);
    }

    /** Maps the segments, in place of what was there. A page is copied when it is first touched. */
    public void mapInto(Memory memory) {
        for (ImageSegment segment : segments) {
            Region region = segment.region();
            memory.map(region.start(), Integer.toUnsignedLong(region.size()), segment.permissions(), this::fill);
        }
    }

    /** Reads the debug information, if that has not been done. */
    public Optional<DebugModule> debugModuleAt(int address) {
        return modules.stream().filter(module -> module.holdsCode(address)).findFirst();
    }

    /** The function or the label that an address in code belongs to. */
    public Optional<ImageSymbol> functionAt(int address) {
        Optional<Region> code = segmentAt(address).map(ImageSegment::region);
        return importAt(address).or(() -> symbols.stream()
                .filter(symbol -> symbol.isFunction() && covers(symbol, address))
                .filter(symbol -> code.isPresent() && code.get().contains(symbol.address()))
                .max(Comparator.comparing((ImageSymbol symbol) -> symbol.size() > 0)
                        .thenComparing(ImageSymbol::address, Integer::compareUnsigned)
                        .thenComparing(ImageSymbol::isGlobal)));
    }

    /** An address in code as "kernel+0x24", where a symbol precedes it. */
    public Optional<String> label(int address) {
        return functionAt(address)
                .map(symbol -> symbol.address() == address
                        ? symbol.name()
                        : "%s+0x%x".formatted(symbol.name(), address - symbol.address()));
    }

    /** The line that stands for a packet: by the debug information, or else in the assembly. */
    public Optional<Location> line(int address) {
        return debugModuleAt(address).stream()
                .flatMap(module -> module.rowsAt(address).stream())
                .reduce((earlier, last) -> last)
                .map(LineRow::location)
                .filter(location -> location.line() > 0)
                .or(() -> Optional.ofNullable(lines.get(address)));
    }

    /** The line of a packet in the assembly, or else the file. */
    public Location location(int address) {
        return lines.getOrDefault(address, Location.of(name));
    }

    /** Such as "0x00010024 in kernel+0x24". */
    public String describe(int address) {
        return "0x%08x".formatted(address) + label(address).map(" in "::concat).orElse("");
    }

    private static boolean covers(ImageSymbol symbol, int address) {
        return symbol.size() > 0
                ? Integer.compareUnsigned(address - symbol.address(), symbol.size()) < 0
                : Integer.compareUnsigned(address, symbol.address()) >= 0;
    }

    private void fill(int pageAddress, byte[] page) {
        for (ImageSegment segment : segments) {
            segment.copyTo(pageAddress, page);
        }
    }
}
