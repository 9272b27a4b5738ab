package hvx.codegen.select;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes a C function for each macro of clang's Hexagon headers. Each takes its operands from a block of memory. */
final class HeaderCalls {
    /** The size of that block. */
    static final int BYTES = 4096;

    private static final String START = """
            #include <hexagon_types.h>
            #include <hexagon_protos.h>
            #include <hvx_hexagon_protos.h>
            typedef int Word32, Byte;
            typedef unsigned UWord32;
            typedef long long Word64;
            typedef unsigned long long UWord64;
            typedef float Float32;
            typedef double Float64;
            typedef struct { _Alignas(256) char memory[2048], in[6][256], out[2][256]; } Block;
            #define IN(type, n) (*(type *)io->in[n])
            #define OUT(type, n) (*(type *)io->out[n])
            """;
    private static final Pattern PROTOTYPE = Pattern.compile("Prototype: (\\w+) (Q6_\\w+)\\((.*)\\)");
    private static final Pattern IMMEDIATE = Pattern.compile("I([sSuUm])(\\d+)(?:_(\\d))?");
    private static final Pattern UPDATE = Pattern.compile("#define (Q6_(circ|bitrev)_(load|store)_update_(\\w+))\\(");
    private static final Pattern ACCESSOR =
            Pattern.compile("#define ((?:HEXAGON_|Q6)(V32|V64|HVX)_(GET|PUT|CREATE)_\\w+)\\(([^)]*)\\)");

    private final StringBuilder text = new StringBuilder(START);
    private final List<String> names = new ArrayList<>();

    HeaderCalls(Path headers) throws IOException {
        for (String header : List.of("hexagon_protos.h", "hvx_hexagon_protos.h")) {
            PROTOTYPE
                    .matcher(Files.readString(headers.resolve(header)))
                    .results()
                    .forEach(this::addIntrinsic);
        }
        String updates = Files.readString(headers.resolve("hexagon_circ_brev_intrinsics.h"));
        UPDATE.matcher(updates).results().forEach(this::addUpdate);
        for (String kind : List.of("q", "nq", "ntq", "ntnq")) {
            String name = "Q6_vmaskedstore" + kind + "_QAV";
            add(name, name + "(Q6_Q_vand_VR(IN(HVX_Vector, 0), -1), io->memory, IN(HVX_Vector, 1));");
        }
        ACCESSOR.matcher(Files.readString(headers.resolve("hexagon_types.h")))
                .results()
                .forEach(this::addAccessor);
    }

    String text() {
        return text.toString();
    }

    /** An intrinsic with an immediate is called with the least and the greatest. */
    private void addIntrinsic(MatchResult prototype) {
        String name = prototype.group(2);
        List<String> parameters = prototype.group(3).isEmpty()
                ? List.of()
                : List.of(prototype.group(3).split(", "));
        StringBuilder body = new StringBuilder("char *cursor = io->memory + 64;");
        for (int end = 0; end < (IMMEDIATE.matcher(prototype.group(3)).find() ? 2 : 1); end++) {
            List<String> arguments = new ArrayList<>();
            for (String parameter : parameters) {
                arguments.add(argument(name, parameter, arguments.size(), end == 1));
            }
            body.append(prototype.group(1).equals("void") ? "" : "OUT(%s, %d) = ".formatted(prototype.group(1), end))
                    .append("%s(%s);".formatted(name, String.join(", ", arguments)));
        }
        add(name, body + (name.endsWith("_circ") ? "IN(int, 0) = cursor - io->memory;" : ""));
    }

    private static String argument(String name, String parameter, int index, boolean isGreatest) {
        String type = parameter.split(" ", -1)[0];
        String operand = parameter.substring(type.length()).strip();
        Matcher immediate = IMMEDIATE.matcher(operand);
        boolean isTable = name.contains("vscatter") || name.contains("vgather");
        if (immediate.matches()) {
            return Integer.toString(limit(immediate, isGreatest));
        } else if (operand.equals("Mu")) {
            return isTable ? "1023" : "1 << 17 | 128";
        } else if (isTable && operand.equals("Rt")) {
            return "(int)io->memory";
        } else if (isTable && operand.startsWith("Vv")) {
            return "IN(%s, %d) & %s".formatted(type, index, name.contains("Vh") ? "0x07fe07fe" : "0x7fc");
        }
        return switch (type) {
            case "void**" -> "&cursor";
            case "void*", "Address" -> "io->memory";
            case "HVX_Vector*" -> "(HVX_Vector *)(io->memory + 1024)";
            case "HVX_VectorPred*" -> "&IN(HVX_VectorPred, %d)".formatted(index);
            default -> "IN(%s, %d)".formatted(type, index);
        };
    }

    private static int limit(MatchResult immediate, boolean isGreatest) {
        int bits = Integer.parseInt(immediate.group(2));
        int scale = immediate.group(3) == null ? 0 : Integer.parseInt(immediate.group(3));
        int limit =
                switch (immediate.group(1)) {
                    case "u", "U" -> isGreatest ? (1 << bits) - 1 : 0;
                    case "m" -> (isGreatest ? 1 : -1) * ((1 << (bits - 1)) - 1);
                    default -> isGreatest ? (1 << (bits - 1)) - 1 : -(1 << (bits - 1));
                };
        return limit << scale;
    }

    private void addUpdate(MatchResult macro) {
        String lane = macro.group(4);
        String type = (lane.startsWith("U") ? "uint" : "int")
                + (Byte.SIZE << "BHWD".indexOf(lane.replace("U", "").charAt(0))) + "_t";
        String value = macro.group(3).equals("load") ? "OUT(" + type + ", 0)" : "IN(" + type + ", 1)";
        // A bit-reversed pointer has the low half of the address backwards.
        boolean isCircular = macro.group(2).equals("circ");
        String start = isCircular
                ? "io->memory + 8"
                : "(unsigned)io->memory >> 16 << 16 | __builtin_bitreverse16((unsigned)io->memory)";
        String step = "%s(%s, at, %s);".formatted(macro.group(1), value, isCircular ? "3, 8, 4" : "3");
        add(
                macro.group(1),
                "%s *from = (void *)(%s), *at = from; %s IN(int, 0) = at - from;"
                        .formatted(type, start, step.repeat(3)));
    }

    private void addAccessor(MatchResult macro) {
        boolean isVector = macro.group(2).equals("HVX");
        String whole = isVector ? "HVX_VectorPair" : macro.group(2).equals("V64") ? "Word64" : "Word32";
        String part = isVector && !macro.group(1).matches(".*(GET|PUT)_W") ? "HVX_Vector" : whole;
        List<String> arguments = IntStream.range(0, macro.group(4).split(",", -1).length)
                .mapToObj(index -> index == 0 && !macro.group(3).equals("CREATE")
                        ? "IN(%s, 0)".formatted(whole)
                        : "(&IN(%s, 1))[%d]".formatted(part, index))
                .toList();
        String result = macro.group(3).equals("GET") ? part : whole;
        add(macro.group(1), "OUT(%s, 0) = %s(%s);".formatted(result, macro.group(1), String.join(", ", arguments)));
    }

    /** The headers define only the macros that the target has, and some of them in two ways. */
    private void add(String macro, String body) {
        if (!names.contains(macro)) {
            names.add(macro);
            text.append("#ifdef %s\nvoid call_%s(Block *io) { %s }\n#endif\n".formatted(macro, macro, body));
        }
    }
}
