package hvx.cli.cc;

import java.util.List;
import java.util.stream.Stream;

/**
 * Makes clang's DMA builtins into inline assembly. LLVM takes them to touch only what their arguments point at, so it
 * moves loads across a wait, and deletes a start whose descriptor is on the stack.
 */
public final class DmaBuiltins {
    private DmaBuiltins() {}

    /** The flags for clang's driver. */
    public static List<String> flags() {
        return Stream.of(
                        command("dmstart"),
                        command("dmresume"),
                        macro("dmlink(a,b)", assembly("dmlink(%0,%1)", "", "\"r\"(a),\"r\"(b)")),
                        status("dmpoll"),
                        status("dmwait"),
                        status("dmpause"))
                .flatMap(macro -> Stream.of("-Xclang", macro))
                .toList();
    }

    private static String command(String name) {
        return macro(name + "(a)", assembly(name + "(%0)", "", "\"r\"(a)"));
    }

    private static String status(String name) {
        return macro(
                name + "()",
                "int hvx_dma_status;" + assembly("%0 = " + name, "\"=r\"(hvx_dma_status)", "") + "hvx_dma_status;");
    }

    private static String assembly(String text, String outputs, String inputs) {
        return "__asm__ __volatile__(\"" + text + "\" : " + outputs + " : " + inputs + " : \"memory\");";
    }

    private static String macro(String head, String statements) {
        return "-D__builtin_HEXAGON_Y6_" + head + "=__extension__({" + statements + "})";
    }
}
