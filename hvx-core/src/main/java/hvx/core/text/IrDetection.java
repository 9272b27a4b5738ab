package hvx.core.text;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.ir.IrModule;
import hvx.core.source.Characters;
import java.util.List;
import java.util.Set;

/** Turns away what is not IR text for Hexagon, and says how to get some. */
final class IrDetection {
    /** The parts of Hexagon's data layout, without their preferred alignments. */
    private static final Set<String> LAYOUT = Set.of(
            "e m:e p:32:32 a:0 n16:32 i64:64 i32:32 i16:16 i8:8 i1:8 f32:32 f64:64 v32:32 v64:64 v512:512 v1024:1024 v2048:2048"
                    .split(" "));

    private static final String RECOMPILE = "; compile with clang --target=hexagon";

    private IrDetection() {}

    /** The source as LLVM would spell it, with every line, the last one too, ended by a line feed alone. */
    static Source asText(Source source) {
        String text = source.text();
        if (text.startsWith("BC\uFFFD")) {
            throw refusal(source, "this is LLVM bitcode; turn it into text with llvm-dis, or give clang -S -emit-llvm");
        } else if (text.startsWith("\177ELF")) {
            throw refusal(source, "this is an ELF file, not LLVM IR; give clang -S -emit-llvm");
        }
        String lines = Respelling.of(Characters.withLineFeeds(text));
        return new Source(source.name(), lines.endsWith("\n") ? lines : lines + "\n");
    }

    /** Reads {@code target triple = ".."} or {@code target datalayout = ".."}. */
    static void readTarget(IrLexer in, IrModule module) {
        in.expect("target");
        boolean triple = in.accept("triple");
        if (!triple && !in.accept("datalayout")) {
            throw in.expected("'triple' or 'datalayout'");
        }
        in.expect('=');
        int start = in.start();
        String value = in.takeString();
        if (value.isEmpty()) {
            return;
        }
        if (triple && !value.equals("hexagon") && !value.startsWith("hexagon-")) {
            throw in.errorAt(start, "this module is for " + value + ", not for Hexagon" + RECOMPILE);
        } else if (!triple && !isHexagonLayout(value)) {
            throw in.errorAt(start, "this data layout is not Hexagon's" + RECOMPILE);
        } else if (triple) {
            module.setTriple(value);
        }
    }

    private static boolean isHexagonLayout(String layout) {
        List<String> parts = List.of(layout.split("-", -1)).stream()
                .map(part -> part.replaceFirst("^([ifv]\\d+:\\d+|p:\\d+:\\d+)(:\\d+)+$", "$1"))
                .toList();
        return LAYOUT.containsAll(parts) && parts.contains("p:32:32");
    }

    private static InputException refusal(Source source, String what) {
        return new InputException(Location.of(source.name()), what);
    }
}
