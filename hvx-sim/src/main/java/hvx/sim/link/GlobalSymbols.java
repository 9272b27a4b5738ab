package hvx.sim.link;

import static hvx.core.elf.Symbol.COMMON;
import static hvx.core.elf.Symbol.UNDEFINED;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Section;
import hvx.core.elf.Symbol;
import hvx.core.elf.Symbol.Binding;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Which file's definition each global name stands for, and which file's copy of each comdat group is kept. */
final class GlobalSymbols {
    /** The stronger definition wins. */
    private enum Strength {
        WEAK,
        COMMON,
        PLAIN
    }

    /** A symbol of a file, which goes by its position. */
    record Definition(int file, Symbol symbol) {
        /** Its visibility is internal or hidden. */
        boolean isHidden() {
            return symbol.visibility() == 1 || symbol.visibility() == 2;
        }

        private Strength strength() {
            if (symbol.binding() == Binding.WEAK) {
                return Strength.WEAK;
            }
            return symbol.section() == COMMON ? Strength.COMMON : Strength.PLAIN;
        }
    }

    private final List<ObjectFile> files;
    private final Map<String, Definition> winners = new LinkedHashMap<>();

    private final Map<Section.Group, Integer> firstHolders = new HashMap<>();

    GlobalSymbols(List<ObjectFile> files) {
        this.files = files;
        for (int file = 0; file < files.size(); file++) {
            for (Section section : files.get(file).sections()) {
                if (section.group().filter(Section.Group::isComdat).isPresent()) {
                    firstHolders.putIfAbsent(section.group().get(), file);
                }
            }
            for (Symbol symbol : files.get(file).symbols()) {
                if (symbol.binding() != Binding.LOCAL && symbol.section() != UNDEFINED && keeps(file, symbol)) {
                    winners.merge(symbol.name(), new Definition(file, symbol), this::stronger);
                }
            }
        }
    }

    boolean keeps(int file, Section section) {
        return section.group().map(firstHolders::get).orElse(file) == file;
    }

    boolean keeps(int file, Symbol symbol) {
        return !ImageSymbol.isInSection(symbol)
                || keeps(file, files.get(file).sections().get(symbol.section()));
    }

    boolean defines(String name) {
        return winners.containsKey(name);
    }

    /** What a file's symbol stands for: itself if it is local, or if nothing defines its name. */
    Definition resolve(int file, Symbol symbol) {
        Definition own = new Definition(file, symbol);
        return symbol.binding() == Binding.LOCAL ? own : winners.getOrDefault(symbol.name(), own);
    }

    /** Those for which the linker must find room. */
    List<Definition> commons() {
        return winners.values().stream()
                .filter(each -> each.symbol().section() == COMMON)
                .toList();
    }

    private Definition stronger(Definition first, Definition second) {
        if (first.strength() != second.strength()) {
            return second.strength().compareTo(first.strength()) > 0 ? second : first;
        }
        return switch (first.strength()) {
            case WEAK -> first;
            case COMMON -> second.symbol().size() > first.symbol().size() ? second : first;
            case PLAIN ->
                throw new InputException(
                        Location.of(files.get(second.file()).name()),
                        "'%s' is already defined in %s"
                                .formatted(
                                        second.symbol().name(),
                                        files.get(first.file()).name()));
        };
    }
}
