package hvx.codegen.print;

import hvx.codegen.prepare.Refusals;
import hvx.codegen.select.Symbols;
import hvx.core.ir.Global;
import hvx.core.ir.Linkage;
import java.util.stream.Stream;

/** Writes the directives that place and declare symbols. */
record Directives(StringBuilder out, Symbols symbols) {
    /** Switches to the symbol's own section if it names one, and otherwise to the usual one. */
    void section(Global global, String usual, String flags) {
        String stated = Symbols.unescape(global.linkage().section());
        if (!stated.matches("[\\w.$-]*")) {
            throw Refusals.at(
                    symbols.module().source(),
                    global,
                    "cannot compile " + global + ": assembly cannot spell the name of its section");
        }
        section(stated.isEmpty() ? symbols.sections().nameFor(global, usual) : stated, flags);
    }

    void section(String name, String flags) {
        String kind = name.matches("\\.t?bss(\\..*)?")
                ? "nobits"
                : name.matches("\\.(init|fini)_array.*") ? name.substring(1, ".init_array".length()) : "progbits";
        out.append(
                name.equals(".text")
                        ? "\n\t.text\n"
                        : "\n\t.section \"" + name + "\",\"" + flags + "\",@" + kind + "\n");
    }

    void readOnly(String label, int alignment) {
        section(".rodata", "a");
        align(alignment);
        out.append(label).append(":\n");
    }

    void begin(Global global, String type, int alignment) {
        declare(global, type);
        align(alignment);
        out.append(symbols.name(global)).append(":\n");
    }

    /** Of several definitions of a weak symbol the linker takes one, which is all that a comdat needs to be right. */
    void declare(Global global, String type) {
        Linkage linkage = global.linkage();
        if (linkage.hasAny("weak", "weak_odr", "linkonce", "linkonce_odr", "common")) {
            line(".weak", global);
        } else if (!linkage.hasAny("internal", "private")) {
            line(".globl", global);
        }
        visibility(global);
        out.append("\t.type ")
                .append(symbols.name(global))
                .append(",@")
                .append(type)
                .append('\n');
    }

    void visibility(Global global) {
        Stream.of("hidden", "protected").filter(global.linkage()::hasAny).forEach(word -> line("." + word, global));
    }

    void align(int bytes) {
        out.append("\t.p2align ").append(Integer.numberOfTrailingZeros(bytes)).append('\n');
    }

    void line(String directive, Global global) {
        out.append('\t')
                .append(directive)
                .append(' ')
                .append(symbols.name(global))
                .append('\n');
    }
}
