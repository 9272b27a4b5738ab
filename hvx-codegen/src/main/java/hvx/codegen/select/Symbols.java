package hvx.codegen.select;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.codegen.prepare.Refusals;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.core.isa.Register;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that a module's symbols have in assembly, and how code reaches them. */
public record Symbols(IrModule module, boolean isPositionIndependent, Sections sections) {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|\\p{XDigit}{2})");
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_.][\\w.$]*");
    private static final String VERBATIM = "\001";

    /** Whether the module was made for position-independent code, as by {@code clang -fPIC}. */
    public static boolean asksForPositionIndependence(IrModule module) {
        return module.metadata().anyText(text -> text.contains("!\"PIC Level\""));
    }

    /** A string of IR text without its escapes. */
    public static String unescape(String text) {
        String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
        String plain = ESCAPE.matcher(bytes)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1).equals("\\")
                                ? "\\"
                                : Character.toString(HexFormat.fromHexDigits(found.group(1)))));
        return new String(plain.getBytes(ISO_8859_1), UTF_8);
    }

    /** In quotes, if the assembler would not take it for a name without them. */
    public String name(Global global) {
        return spell(prefix(global) + bare(global));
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

    private static String prefix(Global global) {
        return global.linkage().hasAny("private")
                ? ".L"
                : global.name().chars().allMatch(Character::isDigit) ? "__unnamed_" : "";
    }

    private String bare(Global global) {
        String name = global.name().indexOf('\\') < 0 ? global.name() : unescape(global.name());
        String shown = name.startsWith(VERBATIM) ? name.substring(1) : name;
        if (shown.isEmpty()
                || shown.chars().anyMatch(each -> Character.isISOControl(each) || each == '"' || each == '\\')) {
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
