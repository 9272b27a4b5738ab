package hvx.sim.verify.feedback;

import hvx.core.ir.Type;
import hvx.core.isa.Form;
import hvx.core.isa.Operand;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a Hexagon instruction compares, as its syntax says.
 *
 * @param right none if it is zero
 * @param isVector whether all the lanes of its registers are compared, and not only the lowest
 */
record CompareSyntax(
        Kind kind, NumberType lane, Operand left, @Nullable Operand right, boolean isVector) {
    enum Kind {
        PLAIN,
        /** The left operand's bits under the mask on the right, with zero. */
        BITS_CLEAR,
        /** Those bits, with the mask. */
        BITS_SET
    }

    private static final Pattern WITH_ZERO = Pattern.compile("if \\((Rs)[!=<>]=#0\\).*");
    private static final Pattern CALL =
            Pattern.compile("\\b(?<name>(sf|df|v)?cmp[bhw]?\\.\\w+|v?f?(min|max)u?|[sd]f(min|max)"
                    + "|bits(clr|set))\\((?<left>\\w+)(\\.(?<type>\\w+))?,(?<right>#*[-\\w]+)(\\.\\w+)?\\)");

    static Optional<CompareSyntax> of(Form form) {
        Matcher withZero = WITH_ZERO.matcher(form.syntax());
        Matcher call = CALL.matcher(form.syntax());
        if (withZero.matches()) {
            return named(form, withZero.group(1))
                    .map(left -> new CompareSyntax(Kind.PLAIN, NumberType.of(Type.I32), left, null, false));
        } else if (!call.find()) {
            return Optional.empty();
        }
        String name = call.group("name");
        Kind kind = name.equals("bitsclr") ? Kind.BITS_CLEAR : name.equals("bitsset") ? Kind.BITS_SET : Kind.PLAIN;
        return named(form, call.group("left")).flatMap(left -> named(form, call.group("right"))
                .map(right -> new CompareSyntax(
                        kind, lane(name, call.group("type"), left), left, right, name.startsWith("v"))));
    }

    private static Optional<Operand> named(Form form, String name) {
        return form.operands().stream()
                .filter(operand -> operand.name().replace("#", "").equals(name.replace("#", "")))
                .findFirst();
    }

    private static NumberType lane(String name, @Nullable String suffix, Operand left) {
        String type = left.kind() == Operand.Kind.VECTOR && suffix != null
                ? suffix
                : name.replaceFirst("^(sf|df).*|^v?cmp([bhw])\\..*|.*", "$1$2");
        Type element =
                switch (type) {
                    case "b", "ub" -> Type.I8;
                    case "h", "uh" -> Type.I16;
                    case "w", "uw" -> Type.I32;
                    case "hf" -> Type.Floating.HALF;
                    case "bf" -> Type.Floating.BFLOAT;
                    case "sf" -> Type.Floating.FLOAT;
                    case "df" -> Type.Floating.DOUBLE;
                    default -> left.kind() == Operand.Kind.SCALAR_PAIR ? Type.I64 : Type.I32;
                };
        return new NumberType(element, type.startsWith("u") || name.endsWith("u"));
    }
}
