package hvx.sim.link;

import static java.util.Objects.requireNonNull;

import hvx.core.api.Cpu;
import hvx.core.elf.DebugSection;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Relocation;
import hvx.core.elf.RelocationType;
import hvx.core.elf.Section;
import hvx.core.elf.Symbol;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;

/**
 * Linked objects as the one file that a linker would have written, for the readers of debug information. The debug
 * sections of one name are joined, and their relocations applied.
 */
final class LinkedFile {
    /** Where the linker has put things. Files and sections go by their positions. */
    interface Addresses {
        OptionalInt addressOfSection(int file, int section);

        int addressOfSymbol(int file, Symbol symbol);
    }

    /** No code lies there, and unlike 0 it does not end a list of ranges. */
    private static final int DROPPED = 1;

    @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
    private record Piece(String name, int offset, byte[] bytes) {}

    private final List<ObjectFile> files;
    private final Addresses addresses;
    private final List<Section> sections = new ArrayList<>();
    private final List<Symbol> symbols = new ArrayList<>();
    private final Map<String, ByteArrayOutputStream> joined = new LinkedHashMap<>();

    private LinkedFile(List<ObjectFile> files, Addresses addresses) {
        this.files = files;
        this.addresses = addresses;
    }

    static ObjectFile of(
            String name, List<ObjectFile> files, Addresses addresses, List<ImageSegment> segments, Cpu cpu) {
        LinkedFile linked = new LinkedFile(files, addresses);
        for (int file = 0; file < files.size(); file++) {
            linked.addLoaded(file, segments);
            linked.addDebug(file);
        }
        Section.Traits plain = new Section.Traits(Section.PROGRAM_BITS, 0, 0);
        linked.joined.forEach(
                (section, bytes) -> linked.sections.add(Section.of(section, plain, 0, 1, bytes.toByteArray())));
        return new ObjectFile(name, ObjectFile.Kind.EXECUTABLE, cpu, 0, 0, linked.sections, linked.symbols, List.of());
    }

    private void addLoaded(int file, List<ImageSegment> segments) {
        List<Section> own = files.get(file).sections();
        MutableIntIntMap indexes = IntIntMaps.mutable.empty();
        for (int index = 0; index < own.size(); index++) {
            Section section = own.get(index);
            OptionalInt address = addresses.addressOfSection(file, index);
            if (address.isPresent() && section.size() > 0) {
                byte[] contents = new byte[section.contents().length];
                segments.forEach(segment -> segment.copyTo(address.getAsInt(), contents));
                indexes.put(index, sections.size());
                sections.add(section.linkedAt(address.getAsInt(), contents));
            }
        }
        for (Symbol symbol : files.get(file).symbols()) {
            if (indexes.containsKey(symbol.section()) && ImageSymbol.isPlaced(symbol, files.get(file))) {
                int index = indexes.get(symbol.section());
                int address = sections.get(index).address() + symbol.value();
                symbols.add(
                        new Symbol(symbol.name(), index, address, symbol.size(), symbol.binding(), symbol.type(), 0));
            }
        }
    }

    private void addDebug(int file) {
        List<Section> own = files.get(file).sections();
        Map<Integer, Piece> pieces = new LinkedHashMap<>();
        Map<String, Integer> ends = new HashMap<>();
        for (int index = 0; index < own.size(); index++) {
            if (DebugSection.isNamed(own.get(index).name())) {
                String name = DebugSection.plainName(own.get(index).name());
                byte[] bytes = DebugSection.contents(own.get(index)).clone();
                int offset = ends.getOrDefault(
                        name,
                        joined.computeIfAbsent(name, absent -> new ByteArrayOutputStream())
                                .size());
                ends.put(name, offset + bytes.length);
                pieces.put(index, new Piece(name, offset, bytes));
            }
        }
        pieces.forEach((index, piece) -> {
            for (Relocation relocation : own.get(index).relocations()) {
                Symbol symbol = files.get(file).symbols().get(relocation.symbol());
                if (relocation.type() == RelocationType.R_HEX_32
                        && relocation.offset() <= piece.bytes.length - Integer.BYTES) {
                    relocation
                            .type()
                            .patch(piece.bytes, relocation.offset(), target(file, symbol, relocation.addend(), pieces));
                }
            }
            requireNonNull(joined.get(piece.name)).writeBytes(piece.bytes);
        });
    }

    /** A function's tables are about this file's copy of it. */
    private int target(int file, Symbol symbol, int addend, Map<Integer, Piece> pieces) {
        Piece piece = pieces.get(symbol.section());
        if (piece != null) {
            return piece.offset + symbol.value() + addend;
        } else if (!ImageSymbol.isInSection(symbol)) {
            return addresses.addressOfSymbol(file, symbol) + addend;
        }
        OptionalInt section = addresses.addressOfSection(file, symbol.section());
        return section.isPresent() ? section.getAsInt() + symbol.value() + addend : DROPPED;
    }
}
