package hvx.testkit.program;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes calls, each of a new function that mixes all of its arguments into its result. */
final class Callees {
    private final Draft caller;
    private final Expressions arguments;
    private final StringBuilder text = new StringBuilder();

    Callees(Draft caller, Expressions arguments) {
        this.caller = caller;
        this.arguments = arguments;
    }

    String text() {
        return text.toString();
    }

    void call(Variable target) {
        boolean passesVectors = caller.oneIn(3);
        Kind result = passesVectors ? caller.registerKind() : caller.scalarKind();
        List<Kind> kinds = Stream.generate(
                        () -> passesVectors && !caller.oneIn(4) ? vectorLike(result) : caller.scalarKind())
                .limit(1 + caller.below(passesVectors && caller.oneIn(4) ? 20 : 9))
                .toList();
        String name = "@" + caller.label();
        List<String> passed = kinds.stream()
                .map(kind -> kind + extension(kind) + " " + arguments.any(kind, 0))
                .toList();
        define(name, result, kinds);

        String callee = caller.oneIn(4) ? caller.value("freeze ptr " + name) : name;
        target.value = arguments.converted(
                result,
                caller.value("call " + result + " " + callee + "(" + String.join(", ", passed) + ")"),
                target.type);
    }

    private Kind vectorLike(Kind register) {
        return caller.oneIn(4) && register.bits() < Integer.SIZE ? register.withBits(2 * register.bits()) : register;
    }

    private static String extension(Kind kind) {
        return switch (kind.isVector() ? 0 : kind.bits()) {
            case Byte.SIZE -> " zeroext";
            case Short.SIZE -> " signext";
            default -> "";
        };
    }

    private void define(String name, Kind result, List<Kind> kinds) {
        Draft body = new Draft(caller.number(), caller.vectorBytes);
        List<Variable> parameters = new ArrayList<>();
        List<String> declared = new ArrayList<>();
        body.start(body.label());

        for (Kind kind : kinds) {
            String value = body.name();
            parameters.add(new Variable(kind, value));
            declared.add(kind + extension(kind) + " " + value);
        }
        Expressions expressions = new Expressions(body, parameters);
        String mixed = result.constant(1);
        for (Variable parameter : parameters) {
            String term = expressions.converted(parameter.type, parameter.value, result);
            mixed = body.value("%s %s %s, %s".formatted(body.pick("add", "sub", "xor"), result, term, mixed));
        }
        body.line("ret " + result + " " + mixed);
        text.append("\ndefine internal %s %s(%s) #0 {\n%s}\n"
                .formatted(result, name, String.join(", ", declared), body.text()));
    }
}
