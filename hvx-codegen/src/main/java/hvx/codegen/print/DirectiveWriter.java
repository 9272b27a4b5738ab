package hvx.codegen.print;

import hvx.codegen.select.value.SymbolNames;
import hvx.core.ir.Global;
import hvx.core.ir.Linkage;
import java.util.stream.Stream;

/** Writes the directives that place and declare symbols. */
record DirectiveWriter(StringBuilder out, SymbolNames symbols) {
    void section(Placement placement) {
        out.append(placement.directive());
    }

    void label(Placement placement, String label, int alignment) {
        section(placement);
        align(alignment);
        out.append(label).append(":\n");
    }

    void begin(Global global, String type, int alignment) {
        declare(global, type);
        align(alignment);
        out.append(symbols.name(global)).append(":\n");
    }

    void declare(Global global, String type) {
        Linkage linkage = global.linkage();
        if (linkage.hasAny("weak", "weak_odr", "linkonce", "linkonce_odr")) {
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
