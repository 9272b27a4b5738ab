package hvx.codegen.types;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text of a function in the making, and the values in it, which all have one number of lanes. */
final class RandomBody {
    /** A value's name, and the type of its lanes. */
    record Named(String name, String element) {
        int bits() {
            return switch (element) {
                case "half", "bfloat" -> 16;
                case "float" -> 32;
                case "double" -> 64;
                default -> Integer.parseInt(element.substring(1));
            };
        }
    }

    final Random random;
    /** Zero for scalars. */
    final int lanes;

    private final StringBuilder text = new StringBuilder();
    private final Map<String, String> declarations = new TreeMap<>();
    private int names;
    private int stored;

    RandomBody(Random random, int lanes) {
        this.random = random;
        this.lanes = lanes;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String pick(String words) {
        return pick(List.of(words.split(" ")));
    }

    String type(String element) {
        return lanes == 0 ? element : "<" + lanes + " x " + element + ">";
    }

    String typed(Named value) {
        return type(value.element()) + " " + value.name();
    }

    String suffix(String element) {
        String scalar = element.startsWith("i")
                ? element
                : (element.equals("bfloat") ? "bf" : "f") + new Named("", element).bits();
        return (lanes == 0 ? "." : ".v" + lanes) + scalar;
    }

    void line(String line) {
        text.append(line).append('\n');
    }

    String newName() {
        return "%v" + names++;
    }

    Named let(String element, String expression) {
        String name = newName();
        line("  " + name + " = " + expression);
        return new Named(name, element);
    }

    Named constant(String element, Object number) {
        return new Named(lanes == 0 ? number.toString() : "splat (" + element + " " + number + ")", element);
    }

    String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", ", "<", ">"));
    }

    Named binary(String operation, Named left, Named right) {
        return let(
                operation.contains("cmp") ? "i1" : left.element(), operation + " " + typed(left) + ", " + right.name());
    }

    Named cast(String operation, Named value, String element) {
        return value.element().equals(element)
                ? value
                : let(element, operation + " " + typed(value) + " to " + type(element));
    }

    Named select(Named condition, Named ifTrue, Named ifFalse) {
        return let(ifTrue.element(), "select " + typed(condition) + ", " + typed(ifTrue) + ", " + typed(ifFalse));
    }

    /** The text of a call. Each argument is a type, a space and a value. */
    String call(String result, String name, String... arguments) {
        String types = Stream.of(arguments)
                .map(each -> each.replaceFirst("^(<[^>]*>|\\w+).*", "$1"))
                .collect(Collectors.joining(", "));
        declarations.put(name, "declare " + result + " @llvm." + name + "(" + types + ")\n");
        return "call " + result + " @llvm." + name + "(" + String.join(", ", arguments) + ")";
    }

    Named intrinsic(String family, Named... arguments) {
        String element = arguments[0].element();
        return let(
                element,
                call(
                        type(element),
                        family + suffix(element),
                        Stream.of(arguments).map(this::typed).toArray(String[]::new)));
    }

    /** A pointer into the input, and its alignment. */
    String source() {
        return random.nextInt(4) == 0
                ? let("", "getelementptr i8, ptr %aligned, i32 " + 128 * random.nextInt(9))
                                .name() + ", align " + pick("8 32 128")
                : let("", "getelementptr i8, ptr %in, i32 " + random.nextInt(2000))
                                .name() + ", align 1";
    }

    /** A pointer to bytes of the output that nothing else writes. */
    String destination() {
        return let("", "getelementptr i8, ptr %out, i32 " + 8195 * stored++).name();
    }

    Named load(String element) {
        return let(element, "load " + type(element) + ", ptr " + source());
    }

    void store(String typedValue) {
        line("  store " + typedValue + ", ptr " + destination() + ", align 1");
    }

    String function() {
        return "define void @f(ptr noalias %out, ptr noalias %in, ptr noalias align 128 %aligned, i32 %x) {\nentry:\n"
                + text + "  ret void\n}\n" + String.join("", declarations.values());
    }
}
