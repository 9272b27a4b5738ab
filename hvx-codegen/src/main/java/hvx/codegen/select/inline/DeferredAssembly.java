package hvx.codegen.select.inline;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.ir.Instruction;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks the statements of inline assembly that do not assemble by themselves, as one that calls a macro does not. Each
 * stands between two comments in the output, by which a fault of the whole file is traced back to its statement.
 */
public final class DeferredAssembly {
    private static final String START = "// inline assembly from ";
    private static final String END = "// end of inline assembly";
    private static final Pattern PLACE = Pattern.compile(START + "(\\d{1,9}):(\\d{1,9})");

    private DeferredAssembly() {}

    static String mark(String text, Instruction call) {
        return START + call.line() + ":" + call.column() + "\n\t" + text + "\n\t" + END;
    }

    /** Throws {@link InputException} if the assembly of a module has such a statement, and does not assemble. */
    public static void check(String assembly, Source input, TargetOverride target) {
        if (!assembly.contains(START)) {
            return;
        }
        try {
            new Assembler(target).assemble(new Source(input.name(), assembly));
        } catch (InputException fault) {
            List<String> lines = assembly.lines().limit(fault.location().line()).toList();
            for (int at = lines.size() - 1; at >= 0 && !lines.get(at).strip().equals(END); at--) {
                Matcher place = PLACE.matcher(lines.get(at).strip());
                if (place.matches()) {
                    throw input.error(
                            Integer.parseInt(place.group(1)),
                            Integer.parseInt(place.group(2)),
                            "cannot compile this 'call': in its inline assembly, " + fault.what());
                }
            }
            throw new InputException(
                    Location.of(input.name()),
                    "in line " + fault.location().line() + " of its assembly: " + fault.what());
        }
    }
}
