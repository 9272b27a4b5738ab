package hvx.testkit.c;

import hvx.testkit.random.Dice;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** @param unnamed the arguments that a variadic function reads, which each call passes */
record Signature(String name, CType result, List<CType> named, List<CType> unnamed) {
    static String parameter(int index) {
        return "a" + index;
    }

    String header() {
        return IntStream.range(0, named.size())
                .mapToObj(index -> named.get(index).declare(parameter(index)))
                .collect(Collectors.joining(
                        ", ",
                        result + " " + name + "(",
                        named.isEmpty() ? "void)" : unnamed.isEmpty() ? ")" : ", ...)"));
    }

    String call(Dice dice, Values values) {
        Stream<String> arguments = Stream.concat(
                named.stream().map(type -> values.any(type, dice.below(2))),
                unnamed.stream().map(type -> "(" + type + ")" + values.any(type, 0)));
        return arguments.collect(
                Collectors.joining(", ", (dice.oneIn(5) ? "INDIRECT(" + name + ")" : name) + "(", ")"));
    }
}
