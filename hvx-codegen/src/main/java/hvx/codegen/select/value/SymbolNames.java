package hvx.codegen.select.value;

import hvx.codegen.prepare.Refusals;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.core.isa.Register;
import hvx.core.text.IrNames;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The names that a module's symbols have in assembly, and how code reaches them. */
public record SymbolNames(IrModule module, Destination destination, SmallData smallData) {
    /** What the object may be linked into. */
    public enum Destination {
        FIXED_PROGRAM,
        MOVABLE_PROGRAM,
        SHARED_LIBRARY
    }

    /** The ways to a thread-local variable, from the most general to the fastest. */
    enum ThreadModel {
        DYNAMIC,
        INITIAL_EXEC,
        LOCAL_EXEC
    }

    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_.][\\w.$]*");
    private static final String VERBATIM = "\001";

    /**
     * As the module's flags ask, which {@code clang -fPIC} and {@code -fPIE} set.
     *
     * @param positionIndependent whether a module that asks for neither must suit a shared library
     */
    public static SymbolNames of(IrModule module, boolean positionIndependent, SmallData smallData) {
        List<String> flags = module.metadata().flags();
        if (flags.contains("PIE Level")) {
            return new SymbolNames(module, Destination.MOVABLE_PROGRAM, smallData);
        }
        return new SymbolNames(
                module,
                positionIndependent || flags.contains("PIC Level")
                        ? Destination.SHARED_LIBRARY
                        : Destination.FIXED_PROGRAM,
                smallData);
    }

    public boolean isPositionIndependent() {
        return destination != Destination.FIXED_PROGRAM;
    }

    /** Whether an assembler reads the text back from between quotes. */
    public static boolean canQuote(String text) {
        return text.chars().noneMatch(each -> Character.isISOControl(each) || each == '"' || each == '\\');
    }

    /** In quotes, if the assembler would not take it for a name without them. */
    public String name(Global global) {
        return spell(unquoted(global));
    }

    public String unquoted(Global global) {
        return prefix(global) + bare(global);
    }

    /** The label of the vector constants of a function. */
    public String pool(Function function) {
        return label(function, "constants");
    }

    /** The label of a switch's jump table. */
    public String table(Function function, Instruction branch) {
        return label(function, "table" + branch.id());
    }

    /** A label that belongs to a function, and stays out of the symbol table. */
    public String label(Function function, String suffix) {
        return spell(".L" + bare(function) + "$" + suffix);
    }

    /** Whether the symbol may turn out to be another shared object's, or to be missing. */
    boolean isPreemptible(Global global) {
        return global.linkage().hasAny("extern_weak")
                || !global.linkage().hasAny("dso_local", "internal", "private", "hidden", "protected");
    }

    /** The fastest that is sure to work, or a faster one that the variable asks for. */
    ThreadModel threadModel(Global global) {
        boolean isLibrary = destination == Destination.SHARED_LIBRARY;
        if (global.linkage().hasAny("thread_local(localexec)") || (!isLibrary && !isPreemptible(global))) {
            return ThreadModel.LOCAL_EXEC;
        }
        return global.linkage().hasAny("thread_local(initialexec)") || !isLibrary
                ? ThreadModel.INITIAL_EXEC
                : ThreadModel.DYNAMIC;
    }

    private static String prefix(Global global) {
        return global.linkage().hasAny("private")
                ? ".L"
                : global.name().chars().allMatch(Character::isDigit) ? "__unnamed_" : "";
    }

    private String bare(Global global) {
        String name = global.name().indexOf('\\') < 0 ? global.name() : IrNames.unescape(global.name());
        String shown = name.startsWith(VERBATIM) ? name.substring(1) : name;
        if (shown.isEmpty() || !canQuote(shown)) {
            throw Refusals.at(
                    module.source(), global, "cannot compile " + global + ": assembly cannot spell this name");
        }
        return shown;
    }

    private static String spell(String name) {
        boolean isRegister = Register.named(name.toLowerCase(Locale.ROOT)).isPresent();
        return PLAIN.matcher(name).matches() && !isRegister ? name : '"' + name + '"';
    }
}
