package hvx.sim.link;

import hvx.core.elf.ObjectFile;
import hvx.core.elf.Symbol.Binding;

/** A name in an image, at its final address. A label in code counts as a function, since few have a type. */
public record Symbol(String name, int address, int size, boolean isFunction, boolean isGlobal) {
    /** Whether a file's symbol names something in one of its loaded sections. */
    static boolean isPlaced(hvx.core.elf.Symbol symbol, ObjectFile file) {
        return isInSection(symbol)
                && file.sections().get(symbol.section()).isAllocated()
                && symbol.type() != hvx.core.elf.Symbol.Type.SECTION
                && !symbol.name().isEmpty()
                && !symbol.name().startsWith(".L");
    }

    static boolean isInSection(hvx.core.elf.Symbol symbol) {
        return symbol.section() != hvx.core.elf.Symbol.UNDEFINED
                && symbol.section() != hvx.core.elf.Symbol.ABSOLUTE
                && symbol.section() != hvx.core.elf.Symbol.COMMON;
    }

    static Symbol at(int address, hvx.core.elf.Symbol symbol, ObjectFile file) {
        boolean isCode =
                isInSection(symbol) && file.sections().get(symbol.section()).isExecutable();
        return new Symbol(
                symbol.name(),
                address,
                symbol.size(),
                isCode && symbol.type() != hvx.core.elf.Symbol.Type.OBJECT,
                symbol.binding() != Binding.LOCAL);
    }
}
