package hvx.codegen.print;

import hvx.codegen.debug.DebugInfo;
import hvx.codegen.debug.Variables;
import hvx.codegen.select.Selected;
import hvx.codegen.select.inline.DeferredAssembly;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.api.TargetOverride;
import org.jspecify.annotations.Nullable;

/** Writes a module as assembly. Its functions may be written in any order, and on several threads. */
public final class ModuleWriter {
    private final SymbolNames symbols;
    private final Placements placements;
    private final SourceLines lines;
    private final ModuleNeeds needs;
    private final DebugInfo debug;

    public ModuleWriter(SymbolNames symbols, Sections sections, TargetOverride target) {
        this.symbols = symbols;
        this.placements = new Placements(symbols, sections);
        this.lines = new SourceLines(symbols.module());
        this.debug = new DebugInfo(symbols);
        this.needs = new ModuleNeeds(symbols.module(), target);
    }

    public SymbolNames symbols() {
        return symbols;
    }

    public String function(Selected packed, @Nullable Variables variables) {
        StringBuilder out = new StringBuilder();
        new FunctionWriter(out, symbols, placements, lines, packed).write(debug.annotate(packed, variables));
        return out.toString();
    }

    /** The whole file, round the texts of its functions. */
    public String file(Iterable<String> functions) {
        StringBuilder out = new StringBuilder();
        GlobalWriter globals = new GlobalWriter(out, symbols, placements);
        globals.writeHeader(needs);
        debug.header().forEach(line -> out.append('\t').append(line).append('\n'));
        functions.forEach(out::append);
        globals.writeGlobals(needs);
        String text = out.append(debug.sections()).toString();
        DeferredAssembly.check(text, symbols.module().source(), needs.assemblerTarget());
        return text;
    }
}
