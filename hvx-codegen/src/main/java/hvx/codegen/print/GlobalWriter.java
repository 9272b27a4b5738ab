package hvx.codegen.print;

import hvx.codegen.prepare.Refusals;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.elf.Producer;
import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Layout;
import hvx.core.ir.MetadataTable;
import hvx.core.ir.Type;
import hvx.core.text.IrNames;
import org.eclipse.collections.api.list.ListIterable;

/** Writes what a module has besides the bodies of its functions. */
final class GlobalWriter {
    private final StringBuilder out;
    private final SymbolNames symbols;
    private final Placements placements;
    private final DirectiveWriter directives;

    GlobalWriter(StringBuilder out, SymbolNames symbols, Placements placements) {
        this.out = out;
        this.symbols = symbols;
        this.placements = placements;
        this.directives = new DirectiveWriter(out, symbols);
    }

    void writeHeader(ModuleNeeds needs) {
        needs.attributes().forEach(this::line);
        symbols.module().assembly().each(text -> out.append(IrNames.unescape(text))
                .append('\n'));
    }

    void writeGlobals(ModuleNeeds needs) {
        symbols.module().globals().each(this::write);
        out.append("\n\t.section \".note.GNU-stack\",\"\",@progbits\n");
        needs.notes().forEach(this::line);
        MetadataTable metadata = symbols.module().metadata();
        // This stands for llvm.ident under -fno-ident.
        if (metadata.named("hvx.producer").isEmpty()) {
            line(".ident \"" + Producer.NAME + '"');
        }
        metadata.named("llvm.ident")
                .flatCollect(metadata::strings)
                .distinct()
                .each(text -> line(".ident \"" + text.replace('\\', '?') + '"'));
    }

    private void write(Global global) {
        if (!(global instanceof GlobalVariable variable) || global.linkage().hasAny("available_externally")) {
            if (!Placements.isPlaced(global)) {
                writeDeclaration(global);
            }
        } else if (variable.initializer().isPresent()) {
            write(variable, variable.initializer().get(), new DataWriter(out, symbols, variable));
        } else if (variable.kind() == GlobalVariable.Kind.ALIAS) {
            throw Refusals.at(
                    symbols.module().source(), global, "cannot compile " + global + ": 'ifunc' is not supported");
        } else {
            writeDeclaration(global);
        }
    }

    private void writeDeclaration(Global global) {
        if (global.linkage().hasAny("extern_weak")) {
            directives.line(".weak", global);
        }
        directives.visibility(global);
    }

    private void write(GlobalVariable variable, Constant initializer, DataWriter data) {
        String name = symbols.name(variable);
        if (variable.name().matches("llvm\\.global_[cd]tors") && initializer instanceof Constant.Aggregate list) {
            ListIterable<Constant.Aggregate> entries = list.elements()
                    .selectInstancesOf(Constant.Aggregate.class)
                    .select(entry -> entry.elements().size() > 1);
            (placements.hooksGoBackwards() ? entries.toReversed() : entries)
                    .each(entry -> writeHook(variable, entry, data));
        } else if (variable.kind() == GlobalVariable.Kind.ALIAS) {
            directives.declare(variable, variable.valueType() instanceof Type.Signature ? "function" : "object");
            line(".set " + name + ", " + data.expression(initializer));
        } else if (variable.linkage().hasAny("common")) {
            directives.visibility(variable);
            line(".comm " + name + "," + Math.max(1, Layout.allocationSize(variable.valueType())) + ","
                    + alignment(variable));
        } else if (Placements.isPlaced(variable)) {
            writeObject(variable, initializer, data);
        }
    }

    /** The variables of a named section may be meant to lie end to end, so they get no byte and no alignment unasked. */
    private void writeObject(GlobalVariable variable, Constant initializer, DataWriter data) {
        boolean isExact = placements.statedSection(variable).isPresent();
        long size = Math.max(isExact ? 0 : 1, Layout.allocationSize(variable.valueType()));
        directives.section(placements.of(variable));
        directives.begin(
                variable,
                "object",
                isExact && variable.properties().has("align") ? variable.alignment() : alignment(variable));
        data.write(initializer);
        data.pad(size - Layout.allocationSize(variable.valueType()));
        line(".size " + symbols.name(variable) + ", " + size);
    }

    private static int alignment(GlobalVariable variable) {
        return Math.max(variable.alignment(), Layout.alignment(variable.valueType()));
    }

    /** An entry is a priority, a function, and perhaps a variable whose definition it must not outlive. */
    private void writeHook(GlobalVariable list, Constant.Aggregate entry, DataWriter data) {
        long priority = entry.elements().getFirst() instanceof Constant.Int stated ? stated.value() : 0;
        Placement section = placements.hooks(list.name().endsWith("ctors"), priority);
        if (entry.elements().size() > 2 && entry.elements().get(2) instanceof Global owner) {
            if (!Placements.isPlaced(owner)) {
                return;
            }
            section = section.inGroupOf(owner);
        }
        if (!DataWriter.isBlank(entry.elements().get(1))) {
            directives.section(section);
            directives.align(Integer.BYTES);
            data.write(entry.elements().get(1));
        }
    }

    private void line(String directive) {
        out.append('\t').append(directive).append('\n');
    }
}
