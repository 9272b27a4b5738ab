package hvx.codegen.print;

import hvx.codegen.prepare.Refusals;
import hvx.codegen.select.Symbols;
import hvx.core.api.Cpu;
import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import java.util.Optional;

/** Writes what a module has besides the bodies of its functions. */
public final class GlobalWriter {
    private static final int DEFAULT_PRIORITY = 65_535;

    private final StringBuilder out;
    private final Symbols symbols;
    private final Directives directives;

    public GlobalWriter(StringBuilder out, Symbols symbols) {
        this.out = out;
        this.symbols = symbols;
        this.directives = new Directives(out, symbols);
    }

    /** The attributes tell an assembler and a linker which processor the code is for. */
    public void writeHeader(Cpu cpu) {
        out.append("\t.attribute 4, ")
                .append(cpu.number())
                .append("\n\t.attribute 5, ")
                .append(cpu.number())
                .append('\n');
        symbols.module().assembly().each(text -> out.append(Symbols.unescape(text))
                .append('\n'));
    }

    public void writeGlobals() {
        for (Global global : symbols.module().globals()) {
            Optional<Constant> initializer =
                    global instanceof GlobalVariable variable ? variable.initializer() : Optional.empty();
            if (global.linkage().hasAny("extern_weak")) {
                directives.line(".weak", global);
            } else if (global instanceof GlobalVariable variable
                    && !variable.linkage().hasAny("available_externally")) {
                if (initializer.isPresent()) {
                    write(variable, initializer.get());
                } else if (variable.kind() == GlobalVariable.Kind.ALIAS) {
                    throw Refusals.at(
                            symbols.module().source(),
                            global,
                            "cannot compile " + global + ": 'ifunc' is not supported");
                }
            }
        }
        directives.section(".note.GNU-stack", "");
    }

    private void write(GlobalVariable variable, Constant initializer) {
        DataWriter data = new DataWriter(out, symbols, variable);
        if (variable.name().startsWith("llvm.")) {
            if (variable.name().matches("llvm\\.global_[cd]tors") && initializer instanceof Constant.Aggregate list) {
                list.elements()
                        .selectInstancesOf(Constant.Aggregate.class)
                        .each(entry -> writeHook(variable, entry, data));
            }
        } else if (variable.kind() == GlobalVariable.Kind.ALIAS) {
            directives.declare(variable, variable.valueType() instanceof Type.Signature ? "function" : "object");
            out.append("\t.set " + symbols.name(variable) + ", " + data.expression(initializer) + "\n");
        } else {
            writeObject(variable, initializer, data);
        }
    }

    private void writeObject(GlobalVariable variable, Constant initializer, DataWriter data) {
        String name = symbols.name(variable);
        long size = Math.max(1, Layout.allocationSize(variable.valueType()));
        // The variables of a named section may be meant to lie end to end.
        boolean isExact =
                variable.alignment() > 1 && !variable.linkage().section().isEmpty();
        int alignment = Math.max(variable.alignment(), isExact ? 1 : Layout.alignment(variable.valueType()));
        if (variable.linkage().hasAny("common")) {
            directives.visibility(variable);
            out.append("\t.comm " + name + "," + size + "," + alignment + "\n");
            return;
        }
        chooseSection(variable, initializer);
        directives.begin(variable, "object", alignment);
        data.write(initializer);
        data.pad(size - Layout.allocationSize(variable.valueType()));
        out.append("\t.size " + name + ", " + size + "\n");
    }

    private void chooseSection(GlobalVariable variable, Constant initializer) {
        boolean isZero = DataWriter.isBlank(initializer);
        if (variable.linkage().hasAny("thread_local")) {
            directives.section(variable, isZero ? ".tbss" : ".tdata", "awT");
        } else if (variable.kind() != GlobalVariable.Kind.CONSTANT) {
            directives.section(variable, isZero ? ".bss" : ".data", "aw");
        } else if (symbols.isPositionIndependent() && holdsAddress(initializer)) {
            directives.section(variable, ".data.rel.ro", "aw");
        } else {
            directives.section(variable, ".rodata", "a");
        }
    }

    private static boolean holdsAddress(Constant constant) {
        return constant instanceof Constant.Aggregate aggregate
                ? aggregate.elements().anySatisfy(GlobalWriter::holdsAddress)
                : constant instanceof Global
                        || constant instanceof Constant.Expression
                        || constant instanceof Constant.Opaque
                        || constant instanceof Constant.Splat;
    }

    /** An entry is a priority and a function. */
    private void writeHook(GlobalVariable list, Constant.Aggregate entry, DataWriter data) {
        long priority = entry.elements().getFirst() instanceof Constant.Int stated ? stated.value() : 0;
        String section = list.name().endsWith("ctors") ? ".init_array" : ".fini_array";
        directives.section(priority == DEFAULT_PRIORITY ? section : section + "." + priority, "aw");
        directives.align(Integer.BYTES);
        data.write(entry.elements().get(1));
    }
}
