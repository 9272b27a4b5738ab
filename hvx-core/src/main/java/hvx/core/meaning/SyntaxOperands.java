package hvx.core.meaning;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The operands that an instruction's syntax names: {@code Vuu.h} is called {@code u}, and {@code #s8} {@code #s}. */
final class SyntaxOperands {
    /**
     * One of them.
     *
     * @param lane the type that follows its name in the syntax
     * @param whole its type as a single number
     */
    private record Named(
            String name, ValueKind kind, int bits, @Nullable IntType lane, IntType whole) {}

    final int vectorBytes;
    private final List<Named> results = new ArrayList<>();
    private final List<Named> arguments = new ArrayList<>();

    SyntaxOperands(String syntax, int vectorBytes) {
        this.vectorBytes = vectorBytes;
        for (MeaningTokens tokens = new MeaningTokens(syntax); !tokens.atEnd(); ) {
            String token = tokens.next();
            if (token.startsWith("#") && token.length() > 2 && Character.isDigit(token.charAt(token.length() - 1))) {
                addImmediate(token, tokens.accept(":") ? Integer.parseInt(tokens.next()) : 0);
            } else if (token.length() > 1 && token.length() <= 3 && "RCPVQ".indexOf(token.charAt(0)) >= 0) {
                addRegister(
                        token, tokens.accept(".") ? IntType.named(tokens.next()).orElse(null) : null);
            }
        }
    }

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

    /** With an extender it fills a word. */
    private void addImmediate(String token, int scale) {
        String field = token.substring(token.lastIndexOf('#'));
        int bits = token.startsWith("##") ? Integer.SIZE : Integer.parseInt(field.substring(2)) + scale;
        IntType type = new IntType(bits, Character.toLowerCase(field.charAt(1)) == 's');
        arguments.add(new Named(field.substring(0, 2), ValueKind.WORD, Integer.SIZE, null, type));
    }

    private void addRegister(String token, @Nullable IntType lane) {
        boolean isPair = token.length() == 3;
        ValueKind kind =
                switch (token.charAt(0)) {
                    case 'V' -> isPair ? ValueKind.VECTOR_PAIR : ValueKind.VECTOR;
                    case 'Q' -> ValueKind.VECTOR_PREDICATE;
                    default -> isPair ? ValueKind.DOUBLE_WORD : ValueKind.WORD;
                };
        boolean isPredicate = token.charAt(0) == 'P';
        int scalarBits = isPredicate ? Byte.SIZE : isPair ? Long.SIZE : Integer.SIZE;
        int bits = kind.isScalar() ? scalarBits : vectorBytes * Byte.SIZE;
        Named operand = new Named(token.substring(1, 2), kind, bits, lane, new IntType(scalarBits, !isPredicate));
        if ("dexy".contains(operand.name()) && indexOf(results, operand.name()) < 0) {
            results.add(operand);
        }
        if (!"de".contains(operand.name())) {
            // Of two mentions, it is the last that reads.
            int earlier = indexOf(arguments, operand.name());
            if (earlier >= 0) {
                arguments.remove(earlier);
            }
            arguments.add(operand);
        }
    }

    /** Two letters, as in {@code uv}, name a pair of which the first is the upper half. */
    private static Optional<LaneView> view(List<Named> operands, String name) {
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

    private static OperandPart part(List<Named> operands, int position, int half) {
        Named operand = operands.get(position);
        return new OperandPart(position, operand.kind(), half, operand.bits());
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
