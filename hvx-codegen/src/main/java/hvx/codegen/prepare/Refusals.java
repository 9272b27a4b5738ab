package hvx.codegen.prepare;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.Instruction;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the back end cannot compile, told by name and place. */
public final class Refusals {
    private Refusals() {}

    public static InputException at(Instruction instruction, String what) {
        Function function = instruction.block().function();
        return instruction.line() == 0
                ? at(function, what)
                : function.module().source().error(instruction.line(), instruction.column(), what);
    }

    /** Points at the line that defines or declares the symbol. */
    public static InputException at(Source source, Global global, String what) {
        Pattern definition =
                Pattern.compile("^\\s*(define[^@]*|declare[^@]*)?@\"?" + Pattern.quote(global.name()) + "\"?\\s*[=(]");
        List<String> lines = source.text().lines().toList();
        return IntStream.range(0, lines.size())
                .filter(index -> definition.matcher(lines.get(index)).find())
                .mapToObj(index -> source.error(index + 1, 1, what))
                .findFirst()
                .orElseGet(() -> new InputException(Location.of(source.name()), what));
    }

    public static InputException at(Function function, String what) {
        return at(function.module().source(), function, what);
    }

    /** Throws {@link InputException} at the first instruction of a kind that is never compiled. */
    public static void check(Function function) {
        function.instructions().each(Refusals::check);
    }

    private static void check(Instruction instruction) {
        switch (instruction.opcode()) {
            case INVOKE, LANDINGPAD, RESUME ->
                throw at(
                        instruction,
                        "cannot compile '" + instruction.opcode()
                                + "': exceptions are not supported; build with -fno-exceptions");
            case CALLBR -> throw at(instruction, "cannot compile 'callbr': 'asm goto' is not supported");
            default -> {}
        }
    }
}
