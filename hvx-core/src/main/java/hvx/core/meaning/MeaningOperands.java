package hvx.core.meaning;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The operands that a meaning's text can name. */
public record MeaningOperands(List<Named> results, List<Named> arguments, int vectorBytes) {
    /**
     * One of them.
     *
     * @param bits those of the register, if it is a scalar
     * @param lane the type that follows its name in the syntax
     * @param whole the type of a scalar as a single number
     */
    public record Named(
            String name, ValueKind kind, int bits, @Nullable IntType lane, IntType whole) {}

    List<ValueKind> resultKinds() {
        return kindsOf(results);
    }

    List<ValueKind> argumentKinds() {
        return kindsOf(arguments);
    }

    LaneView result(String name) {
        return view(results, name).orElseThrow(() -> new IllegalArgumentException(name + " is no result"));
    }

    LaneView argument(String name) {
        return view(arguments, name).orElseThrow(() -> new IllegalArgumentException(name + " is no argument"));
    }

    /** The type of a scalar that has no index. */
    IntType wholeType(String name) {
        Named operand = indexOf(results, name) < 0
                ? arguments.get(argument(name).parts().get(0).position())
                : results.get(indexOf(results, name));
        if (!operand.kind().isScalar() || !operand.name().equals(name)) {
            throw new IllegalArgumentException(name + " needs an index");
        }
        return operand.whole();
    }

    /** Two letters, as in {@code uv}, name a pair of which the first is the upper half. */
    private Optional<LaneView> view(List<Named> operands, String name) {
        int position = indexOf(operands, name);
        if (position >= 0) {
            OperandPart lower = part(operands, position, 0);
            boolean isPair = lower.kind() == ValueKind.VECTOR_PAIR;
            List<OperandPart> parts = isPair ? List.of(lower, part(operands, position, 1)) : List.of(lower);
            return Optional.of(new LaneView(parts, operands.get(position).lane(), false));
        }
        int upper = indexOf(operands, name.substring(0, 1));
        int lower = indexOf(operands, name.substring(1));
        if (upper < 0 || lower < 0) {
            return Optional.empty();
        }
        List<OperandPart> parts = List.of(part(operands, lower, 0), part(operands, upper, 0));
        return Optional.of(new LaneView(parts, operands.get(upper).lane(), false));
    }

    private OperandPart part(List<Named> operands, int position, int half) {
        Named operand = operands.get(position);
        return new OperandPart(
                position, operand.kind(), half, operand.kind().isScalar() ? operand.bits() : vectorBytes * Byte.SIZE);
    }

    private static int indexOf(List<Named> operands, String name) {
        int position = operands.size() - 1;
        while (position >= 0 && !operands.get(position).name().equals(name)) {
            position--;
        }
        return position;
    }

    private static List<ValueKind> kindsOf(List<Named> operands) {
        List<ValueKind> kinds = new ArrayList<>();
        for (Named operand : operands) {
            kinds.add(operand.kind());
        }
        return List.copyOf(kinds);
    }
}
