package hvx.sim.link;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Target;
import hvx.core.elf.DynamicTable;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Relocation;
import hvx.core.elf.Section;
import hvx.core.elf.Segment;
import hvx.core.elf.Symbol;
import hvx.sim.memory.Memory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** A shared library in an image. Its symbols are all bound at once, so no call needs a resolver. */
final class LoadedLibrary {
    private static final int PROTECTED = 3;
    private static final String CALL_STUBS = ".plt";

    final ObjectFile file;
    final DynamicTable table;
    final List<Symbol> dynamicSymbols;
    /** What is added to each address in the file. */
    final int bias;

    private final List<Segment> loads;
    private int threadBlock;

    /** Takes room for the segments. */
    LoadedLibrary(ObjectFile file, Area area) {
        this.file = file;
        this.table = new DynamicTable(file);
        this.dynamicSymbols = table.symbols();
        this.loads = file.segments().stream()
                .filter(segment -> segment.type() == Segment.LOAD && segment.memorySize() != 0)
                .map(each -> new Segment(
                        each.type(),
                        each.flags(),
                        each.offset(),
                        each.address(),
                        each.memorySize(),
                        each.contents().clone()))
                .toList();
        int alignment = Math.max(Memory.PAGE_BYTES, alignmentOf(Section::isAllocated));
        long low = loads.stream()
                        .mapToLong(each -> Integer.toUnsignedLong(each.address()))
                        .min()
                        .orElse(0)
                & -alignment;
        long high = loads.stream()
                .mapToLong(each -> Integer.toUnsignedLong(each.address()) + Integer.toUnsignedLong(each.memorySize()))
                .max()
                .orElse(0);
        int size = (int) Math.min(Integer.MAX_VALUE, high - low + Memory.PAGE_BYTES);
        this.bias = area.reserve(size, alignment, file.name()) - (int) low;
    }

    /** Puts the first thread's copy of its thread-local variables beside the others. */
    void placeThreadBlock(Area area) {
        for (Segment segment : file.segments()) {
            if (segment.type() == Segment.THREAD_LOCAL) {
                int alignment = Math.max(Target.DEFAULT.vectorBytes(), alignmentOf(Section::isThreadLocal));
                threadBlock = area.reserve(segment.memorySize(), alignment, file.name());
            }
        }
    }

    /** The addresses of what it offers to other files. */
    Map<String, Integer> exports() {
        Map<String, Integer> exports = new HashMap<>();
        dynamicSymbols.stream()
                .filter(symbol -> symbol.section() != Symbol.UNDEFINED && symbol.binding() != Symbol.Binding.LOCAL)
                .forEach(symbol -> exports.putIfAbsent(symbol.name(), addressOf(symbol)));
        return exports;
    }

    /** Takes the address of the definition that wins each name, and the area that has its thread block. */
    void relocate(ToIntFunction<Symbol> winners, int threadPointer, Area data) {
        for (Relocation relocation : table.relocations()) {
            Symbol symbol = dynamicSymbols.get(relocation.symbol());
            boolean isOwn = symbol.binding() == Symbol.Binding.LOCAL
                    || (symbol.visibility() == PROTECTED && symbol.section() != Symbol.UNDEFINED);
            int target = isOwn ? addressOf(symbol) : winners.applyAsInt(symbol);
            int inThread = (relocation.symbol() == 0 ? threadBlock : target) - threadPointer;
            // A module goes by the distance of its block from the thread pointer, which is the same in every thread.
            int module = threadBlock - threadPointer;
            switch (relocation.type()) {
                case R_HEX_NONE -> {}
                case R_HEX_RELATIVE -> patch(relocation, bias);
                case R_HEX_32, R_HEX_GLOB_DAT, R_HEX_JMP_SLOT -> patch(relocation, target);
                case R_HEX_DTPMOD_32 -> patch(relocation, module);
                case R_HEX_DTPREL_32 -> patch(relocation, inThread - module);
                case R_HEX_TPREL_32 -> patch(relocation, inThread);
                default -> throw error(relocation.type() + " is not supported in a shared library; compile with -fPIC");
            }
        }
        for (Segment segment : file.segments()) {
            if (segment.type() == Segment.THREAD_LOCAL && segment.contents().length > 0) {
                byte[] initial = new byte[segment.contents().length];
                segments().forEach(each -> each.copyTo(bias + segment.address(), initial));
                data.write(threadBlock, initial);
            }
        }
    }

    List<ImageSegment> segments() {
        return loads.stream().map(segment -> ImageSegment.of(segment, bias)).toList();
    }

    /** A stripped library has only those that it exports. */
    List<ImageSymbol> symbols() {
        List<ImageSymbol> symbols = new ArrayList<>();
        for (Symbol symbol : dynamicSymbols) {
            if (ImageSymbol.isInSection(symbol) && !symbol.name().isEmpty()) {
                symbols.add(new ImageSymbol(symbol.name(), addressOf(symbol), symbol.size(), isCode(symbol), true));
            }
        }
        Set<String> exported = exports().keySet();
        for (Symbol symbol : file.symbols()) {
            if (ImageSymbol.isPlaced(symbol, file) && !exported.contains(symbol.name())) {
                symbols.add(ImageSymbol.at(addressOf(symbol), symbol, file).local());
            }
        }
        file.sections().stream()
                .filter(section -> section.name().equals(CALL_STUBS))
                .forEach(stubs ->
                        symbols.add(new ImageSymbol(CALL_STUBS, bias + stubs.address(), stubs.size(), true, false)));
        return symbols;
    }

    private boolean isCode(Symbol symbol) {
        return symbol.type() == Symbol.Type.FUNCTION
                || (symbol.type() == Symbol.Type.NONE
                        && segments().stream()
                                .anyMatch(each -> each.isCode() && each.region().contains(addressOf(symbol))));
    }

    private int addressOf(Symbol symbol) {
        if (!ImageSymbol.isInSection(symbol)) {
            return symbol.value();
        }
        return symbol.value() + (symbol.type() == Symbol.Type.THREAD_LOCAL ? threadBlock : bias);
    }

    private void patch(Relocation relocation, int value) {
        for (Segment segment : loads) {
            int offset = relocation.offset() - segment.address();
            if (offset >= 0 && offset <= segment.contents().length - Integer.BYTES) {
                relocation.type().patch(segment.contents(), offset, value + relocation.addend());
                return;
            }
        }
        throw error("malformed ELF: a relocation at 0x%x lies outside the segments".formatted(relocation.offset()));
    }

    private int alignmentOf(Predicate<Section> isChosen) {
        return file.sections().stream()
                .filter(isChosen)
                .mapToInt(Section::alignment)
                .max()
                .orElse(1);
    }

    private InputException error(String what) {
        return new InputException(Location.of(file.name()), what);
    }
}
