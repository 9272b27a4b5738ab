package hvx.codegen.print;

import hvx.codegen.select.Selected;
import hvx.codegen.select.inline.DeferredAssembly;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.api.TargetOverride;

/** Writes a module as assembly. Its functions may be written in any order, and on several threads. */
public final class ModuleWriter {
    private final SymbolNames symbols;
    private final Placements placements;
    private final SourceLines lines;
    private final ModuleNeeds needs;

    public ModuleWriter(SymbolNames symbols, Sections sections, TargetOverride target) {
        this.symbols = symbols;
        this.placements = new Placements(symbols, sections);
        this.lines = new SourceLines(symbols.module());
        this.needs = new ModuleNeeds(symbols.module(), target);
    }

    public SymbolNames symbols() {
        return symbols;
    }

    public String function(Selected packed) {
        StringBuilder out = new StringBuilder();
        new FunctionWriter(out, symbols, placements, lines, packed).write();
        return out.toString();
    }

    /** The whole file, round the texts of its functions. */
    public String file(Iterable<String> functions) {
        StringBuilder out = new StringBuilder();
        GlobalWriter globals = new GlobalWriter(out, symbols, placements);
        globals.writeHeader(needs);
        functions.forEach(out::append);
        globals.writeGlobals(needs);
        String text = out.toString();
        DeferredAssembly.check(text, symbols.module().source(), needs.assemblerTarget());
        return text;
    }
}
