package hvx.sim.link;

import hvx.core.elf.ObjectFile;
import hvx.core.elf.Symbol;
import hvx.core.elf.Symbol.Binding;

/** A name in an image, at its final address. A label in code counts as a function, since few have a type. */
public record ImageSymbol(String name, int address, int size, boolean isFunction, boolean isGlobal) {
    /** Whether a file's symbol names something in one of its loaded sections. */
    static boolean isPlaced(Symbol symbol, ObjectFile file) {
        return isInSection(symbol)
                && file.sections().get(symbol.section()).isAllocated()
                && symbol.type() != Symbol.Type.SECTION
                && !symbol.name().isEmpty()
                && !symbol.name().startsWith(".L");
    }

    static boolean isInSection(Symbol symbol) {
        return symbol.section() != Symbol.UNDEFINED
                && symbol.section() != Symbol.ABSOLUTE
                && symbol.section() != Symbol.COMMON;
    }

    ImageSymbol local() {
        return new ImageSymbol(name, address, size, isFunction, false);
    }

    static ImageSymbol at(int address, Symbol symbol, ObjectFile file) {
        boolean isCode =
                isInSection(symbol) && file.sections().get(symbol.section()).isExecutable();
        return new ImageSymbol(
                symbol.name(),
                address,
                symbol.size(),
                isCode && symbol.type() != Symbol.Type.OBJECT,
                symbol.binding() != Binding.LOCAL);
    }
}
