package hvx.core.ir;

import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Meaning;
import hvx.core.meaning.ValueKind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Evaluates calls of Hexagon's integer intrinsics on constants, by the expressions in the instruction table. */
public final class IntrinsicFolding {
    private IntrinsicFolding() {}

    /**
     * The constant that can stand for a call, or null. Calls that make a vector from scalars stay, as do those that
     * make a predicate, since that is how such a constant would be made anyway.
     */
    static @Nullable Value fold(Type type, Value[] operands) {
        List<Value> arguments = List.of(operands).subList(0, operands.length - 1);
        boolean makesVector = type instanceof Type.Vector && arguments.stream().noneMatch(Shapes::isVector);
        if (makesVector || Type.scalarOf(type).equals(Type.I1)) {
            return null;
        }
        return operands[arguments.size()] instanceof Function callee
                        && callee.hexagonOp().isPresent()
                ? evaluate(callee.hexagonOp().get(), callee.intrinsicVectorBytes(), type, arguments)
                : null;
    }

    /** Null unless all arguments are constants of the right types, and the call leaves the overflow bit alone. */
    public static @Nullable Constant evaluate(HexagonOp op, int vectorBytes, Type type, List<Value> arguments) {
        Optional<Meaning> meaning =
                arguments.stream().allMatch(Numbers::isNumeric) ? op.meaning(vectorBytes) : Optional.empty();
        if (meaning.isEmpty() || !fits(meaning.get(), vectorBytes, type, arguments)) {
            return null;
        }
        List<BigInteger> numbers = new ArrayList<>();
        for (Value argument : arguments) {
            BigInteger number = BigInteger.ZERO;
            boolean isPredicate = Shapes.bits(argument) == 1;
            for (int lane = Shapes.lanes(argument) - 1; lane >= 0; lane--) {
                BigInteger bits = Numbers.lane(argument, lane);
                number = isPredicate
                        ? number.shiftLeft(Byte.SIZE).or(bits.multiply(Numbers.ones(Byte.SIZE)))
                        : number.shiftLeft(Shapes.bits(argument)).or(bits);
            }
            numbers.add(number);
        }
        Meaning.Outcome outcome = meaning.get().evaluate(numbers);
        int laneBits = Shapes.bits(type);
        int stride = Math.max(laneBits, Byte.SIZE);
        return outcome.overflows()
                ? null
                : Numbers.tabulate(type, lane -> outcome.results()
                        .get(0)
                        .shiftRight(lane * stride)
                        .and(Numbers.ones(laneBits)));
    }

    private static boolean fits(Meaning meaning, int vectorBytes, Type type, List<Value> arguments) {
        return typesOf(meaning.results(), vectorBytes).equals(List.of(type))
                && typesOf(meaning.arguments(), vectorBytes)
                        .equals(arguments.stream().map(Value::type).toList());
    }

    private static List<Type> typesOf(List<ValueKind> kinds, int vectorBytes) {
        return kinds.stream()
                .<Type>map(kind -> switch (kind) {
                    case WORD -> Type.I32;
                    case DOUBLE_WORD -> Type.I64;
                    case VECTOR -> new Type.Vector(vectorBytes / Integer.BYTES, Type.I32);
                    case VECTOR_PAIR -> new Type.Vector(2 * vectorBytes / Integer.BYTES, Type.I32);
                    case VECTOR_PREDICATE -> new Type.Vector(vectorBytes, Type.I1);
                })
                .toList();
    }
}
