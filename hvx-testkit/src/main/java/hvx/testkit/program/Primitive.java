package hvx.testkit.program;

import hvx.testkit.random.Dice;
import hvx.testkit.random.Paragraphs;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An intrinsic of Hexagon's, or inline assembly. A type is a letter: {@code w} for a word, {@code d} for a pair of them,
 * {@code v} and {@code p} for a vector and a pair, {@code q} for a vector predicate, and {@code m} for memory to read.
 *
 * @param types of the results, then a colon, then of the operands
 * @param twin for assembly, the function of plain IR that stands for it in the reference
 */
record Primitive(String name, String types, Optional<Twin> twin) {
    /** The assembly as the callee of a call, and the body of its function, whose operands are %a, %b and so on. */
    record Twin(String assembly, String body) {}

    private static final List<Primitive> INTRINSICS = Paragraphs.of(Primitive.class, "intrinsics.txt").stream()
            .map(paragraph -> List.of(paragraph.split("\\s+")))
            .flatMap(words -> words.stream().skip(1).map(name -> new Primitive(name, words.get(0), Optional.empty())))
            .toList();

    static final List<Primitive> ASSEMBLY = Paragraphs.of(Primitive.class, "assembly.txt").stream()
            .map(paragraph -> paragraph.split("\\s+", 3))
            .map(words -> new Primitive("twin_" + words[0], words[1], Optional.of(twinOf(words[2]))))
            .toList();

    private static Twin twinOf(String text) {
        int end = text.indexOf('\n');
        return new Twin(text.substring(0, end), text.substring(end + 1));
    }

    static Primitive random(Dice dice, boolean isVector) {
        return dice.pick((dice.oneIn(2) ? ASSEMBLY : INTRINSICS)
                .stream()
                        .filter(primitive -> isVector == "vpq".contains(primitive.types.substring(0, 1)))
                        .toList());
    }

    Kind result(Draft draft) {
        return kind(results().get(0), draft.vectorBytes);
    }

    /** Two results, which have one type, are subtracted. */
    String call(Draft draft, Function<Kind, String> operand) {
        String arguments = operands().stream()
                .map(letter -> letter.equals("m")
                        ? "ptr elementtype(i32) "
                                + draft.offset("%scratch", Integer.toString(4 * draft.dice.below(128)))
                        : type(letter, draft.vectorBytes) + " " + operand.apply(kind(letter, draft.vectorBytes)))
                .collect(Collectors.joining(", "));
        String callee = twin.isPresent()
                ? name
                : "llvm.hexagon." + name + (name.startsWith("V6") && draft.vectorBytes == 128 ? ".128B" : "");
        String returned = returned(draft.vectorBytes);
        String value = draft.value("call %s @%s(%s)".formatted(returned, callee, arguments));
        if (results().size() == 1) {
            return value;
        }
        String first = draft.value("extractvalue %s %s, 0".formatted(returned, value));
        String second = draft.value("extractvalue %s %s, 1".formatted(returned, value));
        return draft.value("sub %s %s, %s".formatted(result(draft), first, second));
    }

    String twinFunction(int vectorBytes) {
        StringBuilder parameters = new StringBuilder();
        char parameter = 'a';
        for (String letter : operands()) {
            parameters.append(parameter == 'a' ? "" : ", ").append(type(letter, vectorBytes) + " %" + parameter++);
        }
        String body = twin.orElseThrow().body().replace(".LENGTH", vectorBytes == 128 ? ".128B" : "");
        for (String letter : List.of("v", "p", "q")) {
            body = body.replace("<" + letter + ">", type(letter, vectorBytes));
        }
        return "define internal %s @%s(%s) #0 {\n%s\n}".formatted(returned(vectorBytes), name, parameters, body);
    }

    private String returned(int vectorBytes) {
        String list =
                results().stream().map(letter -> type(letter, vectorBytes)).collect(Collectors.joining(", "));
        return results().size() == 1 ? list : "{ " + list + " }";
    }

    private List<String> results() {
        return letters(types.substring(0, types.indexOf(':')));
    }

    private List<String> operands() {
        return letters(types.substring(types.indexOf(':') + 1));
    }

    private static List<String> letters(String text) {
        return Stream.of(text.split("")).toList();
    }

    private static String type(String letter, int vectorBytes) {
        return letter.equals("m") ? "ptr" : kind(letter, vectorBytes).toString();
    }

    private static Kind kind(String letter, int vectorBytes) {
        return switch (letter) {
            case "w" -> Kind.WORD;
            case "d" -> Kind.PAIR;
            case "v" -> new Kind(vectorBytes / Integer.BYTES, Integer.SIZE);
            case "p" -> new Kind(2 * vectorBytes / Integer.BYTES, Integer.SIZE);
            case "q" -> new Kind(vectorBytes, 1);
            default -> throw new IllegalArgumentException("no type is called " + letter);
        };
    }
}
