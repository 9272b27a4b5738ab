package hvx.sim.oracle;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An intrinsic that works on registers alone. Its result and parameters are letters of {@link #TYPES}, or immediates
 * such as {@code s8} and {@code u6_2}, whose last digit is a scale. The result {@code vq} is a sum and its carries.
 */
record Prototype(String name, String result, List<String> parameters) {
    static final Map<String, String> TYPES = Map.of(
            "r", "i32",
            "p", "i64",
            "f", "float",
            "d", "double",
            "v", "<32 x i32>",
            "w", "<64 x i32>",
            "q", "<128 x i1>",
            "vq", "{ <32 x i32>, <128 x i1> }");

    private static final Map<String, String> C_TYPES = Map.of(
            "Byte", "r",
            "Word32", "r",
            "Word64", "p",
            "Float32", "f",
            "Float64", "d",
            "HVX_Vector", "v",
            "HVX_VectorPair", "w",
            "HVX_VectorPred", "q",
            "HVX_VectorPred*", "q");

    private static final Pattern ENTRY = Pattern.compile(
            "Prototype: U?(\\w+) (\\w+)\\((.*)\\)\\s+Instruction Type: +(\\w+)[^#]*#define \\2([^#]*?)\n(?:\n|#)");

    private static final Pattern BUILTIN = Pattern.compile("__builtin_HEXAGON_(\\w+)");

    private static final Pattern TOUCHES_MEMORY = Pattern.compile("LD|ST");

    /** The intrinsics that one of clang's {@code protos.h} headers documents, but for those on memory. */
    static Stream<Prototype> inHeader(String header) {
        return ENTRY.matcher(header)
                .results()
                .filter(entry -> entry.group(2).equals("Q6_R_vextract_VR")
                        || !(entry.group(1).equals("void")
                                || TOUCHES_MEMORY.matcher(entry.group(4)).matches()))
                .map(Prototype::of);
    }

    private static Prototype of(MatchResult entry) {
        List<String> parameters = Stream.of(entry.group(3).split(", "))
                .filter(text -> !text.isEmpty())
                .map(text -> text.split(" ", 2))
                .map(words -> words[1].startsWith("I")
                        ? Character.toLowerCase(words[1].charAt(1)) + words[1].substring(2)
                        : requireNonNull(C_TYPES.get(words[0]), entry::group))
                .toList();
        String result = entry.group(3).contains("Pred*") ? "vq" : C_TYPES.get(entry.group(1));
        // A macro whose result is a predicate first names the builtin that turns it into a vector.
        String name = BUILTIN.matcher(entry.group(5))
                .results()
                .toList()
                .get(entry.group(1).endsWith("Pred") ? 1 : 0)
                .group(1);
        return new Prototype(name, requireNonNull(result, entry::group), parameters);
    }

    /** The inverse of {@link #toString}. */
    static Prototype parse(String text) {
        List<String> words = List.of(text.split(" "));
        return new Prototype(words.get(0), words.get(1), words.subList(2, words.size()));
    }

    boolean isVector() {
        return name.startsWith("V6_");
    }

    String llvmName() {
        return "llvm.hexagon." + name.replace('_', '.') + (isVector() ? ".128B" : "");
    }

    @Override
    public String toString() {
        return (name + " " + result + " " + String.join(" ", parameters)).strip();
    }
}
