package hvx.sim.link;

import hvx.core.elf.ObjectFile;
import hvx.core.elf.Symbol;
import hvx.sim.dwarf.DebugModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shared libraries of one link. Of those that export a name, the first wins. */
final class SharedLibraries {
    final List<LoadedLibrary> all = new ArrayList<>();

    SharedLibraries(List<ObjectFile> files, Area area) {
        files.forEach(file -> all.add(new LoadedLibrary(file, area)));
    }

    static Set<String> namesDefinedIn(List<ObjectFile> files) {
        return files.stream()
                .flatMap(FileChoice::definitionsOf)
                .map(Symbol::name)
                .collect(Collectors.toSet());
    }

    Stream<ImageSegment> segments() {
        return all.stream().flatMap(library -> library.segments().stream());
    }

    Stream<DebugModule> debugModules() {
        return all.stream().map(library -> new DebugModule(() -> library.file, library.bias));
    }

    /** It holds once the thread blocks are placed. */
    Map<String, Integer> exports() {
        Map<String, Integer> exports = new HashMap<>();
        all.forEach(library -> library.exports().forEach(exports::putIfAbsent));
        return exports;
    }

    /** Adds their symbols to those of the objects. A definition that loses becomes local. */
    void addSymbolsTo(List<ImageSymbol> symbols) {
        Set<String> taken = new HashSet<>();
        symbols.stream().filter(ImageSymbol::isGlobal).forEach(symbol -> taken.add(symbol.name()));
        for (LoadedLibrary library : all) {
            library.symbols()
                    .forEach(each -> symbols.add(each.isGlobal() && taken.add(each.name()) ? each : each.local()));
        }
    }

    /**
     * Where the addresses of the constructors lie. A library's come after those of the libraries that it needs.
     *
     * @param slots gives the address of a word that holds a value
     */
    List<Integer> constructors(IntUnaryOperator slots) {
        List<LoadedLibrary> order = new ArrayList<>();
        Set<LoadedLibrary> seen = new HashSet<>();
        for (int index = all.size() - 1; index >= 0; index--) {
            visit(all.get(index), seen, order);
        }
        List<Integer> constructors = new ArrayList<>();
        for (LoadedLibrary library : order) {
            if (library.table.initializer() != 0) {
                constructors.add(slots.applyAsInt(library.bias + library.table.initializer()));
            }
            library.table.constructorSlots().forEach(slot -> constructors.add(library.bias + slot));
        }
        return constructors;
    }

    private void visit(LoadedLibrary library, Set<LoadedLibrary> seen, List<LoadedLibrary> order) {
        if (seen.add(library)) {
            for (String name : library.table.needed()) {
                all.stream().filter(other -> other.table.answersTo(name)).forEach(other -> visit(other, seen, order));
            }
            order.add(library);
        }
    }
}
