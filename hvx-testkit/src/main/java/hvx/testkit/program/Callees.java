package hvx.testkit.program;

import hvx.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes calls, each of a new function that mixes all of its arguments into its result, and may call another. */
final class Callees {
    /** @param depth 1 for a function that the kernel calls */
    record Callee(String name, String header, String body, int depth) {}

    private static final int DEEPEST_CALL = 3;

    private final Dice dice;
    private final List<Callee> written = new ArrayList<>();
    private int names;

    Callees(Dice dice) {
        this.dice = dice;
    }

    List<Callee> written() {
        return written;
    }

    /** Returns what the call gives, in the type that is wanted. */
    String call(Draft caller, Expressions arguments, Kind wanted, int depth) {
        boolean passesVectors = dice.oneIn(3);
        Kind register = caller.registerKind();
        Kind result = passesVectors ? vectorLike(register) : caller.scalarKind();
        int count = 1 + dice.below(passesVectors && dice.oneIn(4) ? 20 : 9);
        List<Variable> passed = dice.list("argument", count, () -> {
            Kind kind = passesVectors && !dice.oneIn(4) ? vectorLike(register) : caller.scalarKind();
            return new Variable(kind, arguments.any(kind, 0));
        });
        String name = "f" + names++;
        written.add(dice.part("callee", () -> define(name, result, passed, caller.vectorBytes, depth)));

        String callee = dice.oneIn(4) ? caller.value("freeze ptr @" + name) : "@" + name;
        String call = "%scall %s %s(%s)".formatted(dice.pick("", "tail "), result, callee, list(passed));
        return arguments.converted(result, caller.value(call), wanted);
    }

    private Kind vectorLike(Kind register) {
        return dice.oneIn(4) ? new Kind(2 * register.lanes(), register.bits()) : register;
    }

    private Callee define(String name, Kind result, List<Variable> passed, int vectorBytes, int depth) {
        Draft body = new Draft(dice, vectorBytes);
        List<Variable> parameters = passed.stream()
                .map(argument -> new Variable(argument.type, body.name()))
                .toList();
        Expressions expressions = new Expressions(body, parameters);
        boolean calls = depth < DEEPEST_CALL && !parameters.isEmpty() && dice.oneIn(3);
        String mixed = calls ? call(body, expressions, result, depth + 1) : result.constant(1);
        for (Variable parameter : calls && dice.oneIn(3) ? List.<Variable>of() : parameters) {
            String term = expressions.converted(parameter.type, parameter.value, result);
            mixed = body.value("%s %s %s, %s".formatted(dice.pick("add", "sub", "xor"), result, term, mixed));
        }
        body.line("ret " + result + " " + mixed);
        return new Callee(name, "%s @%s(%s)".formatted(result, name, list(parameters)), body.text(), depth);
    }

    private static String list(List<Variable> values) {
        return values.stream()
                .map(each -> each.type + extension(each.type) + " " + each.value)
                .collect(Collectors.joining(", "));
    }

    private static String extension(Kind kind) {
        return switch (kind.isVector() ? 0 : kind.bits()) {
            case Byte.SIZE -> " zeroext";
            case Short.SIZE -> " signext";
            default -> "";
        };
    }
}
