package hvx.core.ir;

import static java.util.Objects.requireNonNull;

import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Meaning;
import hvx.core.meaning.ValueKind;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of {@link Folding} for calls. Hexagon's are evaluated by the expressions in the instruction table. */
public final class IntrinsicFolding {
    private IntrinsicFolding() {}

    static @Nullable Value fold(Type type, Value[] operands) {
        List<Value> arguments = List.of(operands).subList(0, operands.length - 1);
        if (!(operands[arguments.size()] instanceof Function callee) || arguments.isEmpty()) {
            return null;
        }
        return callee.hexagonOp().isPresent()
                ? fold(callee.hexagonOp().get(), callee.intrinsicVectorBytes(), type, arguments)
                : fold(callee.intrinsic(), arguments);
    }

    static @Nullable Value fold(Intrinsic intrinsic, List<Value> arguments) {
        Value first = arguments.get(0);
        Value last = arguments.get(arguments.size() - 1);
        if (!Numbers.isNumeric(first) || !Numbers.isNumeric(last)) {
            return null;
        }
        int bits = Shapes.bits(first);
        return Folding.laneWise(first.type(), first, last, (a, b) -> switch (intrinsic) {
            case ABS -> Numbers.signed(a, bits).abs();
            case CTLZ -> BigInteger.valueOf(bits - a.bitLength());
            case UMIN -> a.min(b);
            case UMAX -> a.max(b);
            case SMIN -> Numbers.signed(a, bits).min(Numbers.signed(b, bits));
            case SMAX -> Numbers.signed(a, bits).max(Numbers.signed(b, bits));
            default -> null;
        });
    }

    /** Calls that make a vector from scalars, a pair from vectors, or a predicate stay: so such a constant is made anyway. */
    static @Nullable Value fold(HexagonOp op, int vectorBytes, Type type, List<Value> arguments) {
        Value moved =
                arguments.isEmpty() ? null : throughPair(op, arguments.get(0), arguments.get(arguments.size() - 1));
        if (moved != null && moved.type().equals(type)) {
            return moved;
        }
        boolean makesVector = type instanceof Type.Vector && arguments.stream().noneMatch(Shapes::isVector);

        return makesVector || op == HexagonOp.V6_vcombine || Type.scalarOf(type).equals(Type.I1)
                ? null
                : evaluate(op, vectorBytes, type, arguments);
    }

    /** A half of a pair that was just joined, or a pair from its own halves. */
    private static @Nullable Value throughPair(HexagonOp op, Value first, Value last) {
        if (op == HexagonOp.V6_vcombine) {
            Value pair = argument(first, HexagonOp.V6_hi, 0);
            return Objects.equals(pair, argument(last, HexagonOp.V6_lo, 0)) ? pair : null;
        }
        return op == HexagonOp.V6_hi || op == HexagonOp.V6_lo
                ? argument(first, HexagonOp.V6_vcombine, op == HexagonOp.V6_hi ? 0 : 1)
                : null;
    }

    private static @Nullable Value argument(Value value, HexagonOp op, int index) {
        return value instanceof Instruction call && call.calls(op) && index < call.operandCount() - 1
                ? call.operand(index)
                : null;
    }

    /** Null unless all arguments are constants of the right types, and the call leaves the overflow bit alone. */
    public static @Nullable Constant evaluate(HexagonOp op, int vectorBytes, Type type, List<Value> arguments) {
        Optional<Meaning> meaning =
                arguments.stream().allMatch(Numbers::isNumeric) ? op.meaning(vectorBytes) : Optional.empty();
        if (meaning.isEmpty() || !fits(meaning.get(), vectorBytes, type, arguments)) {
            return null;
        }
        List<BigInteger> numbers = arguments.stream()
                .map(argument -> Shapes.isBoolean(argument)
                        ? requireNonNull(Folding.fold(
                                Opcode.SEXT, Shapes.withBits(argument.type(), Byte.SIZE), Detail.NONE, argument))
                        : argument)
                .map(argument -> Numbers.packed(argument).orElseThrow())
                .toList();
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
