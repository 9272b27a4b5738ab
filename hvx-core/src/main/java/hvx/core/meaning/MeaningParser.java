package hvx.core.meaning;

import static hvx.core.meaning.LaneExprs.ZERO;
import static hvx.core.meaning.LaneExprs.apply;
import static hvx.core.meaning.LaneExprs.not;

import hvx.core.meaning.LaneExpr.Constant;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a meaning by recursive descent. Pairs, sums and definitions leave no trace in the tree: their text is read
 * once for each half, term or use.
 */
final class MeaningParser {
    private static final IntType BYTE = new IntType(Byte.SIZE, true);

    /** From the loosest to the tightest. */
    private static final List<List<String>> BINARY = List.of(
            List.of("==", "!=", "<", "<=", ">", ">="),
            List.of("|"),
            List.of("^"),
            List.of("&"),
            List.of("<<", ">>"),
            List.of("+", "-"),
            List.of("*"));

    private final MeaningOperands operands;
    private final Map<String, Definition> definitions = new HashMap<>();
    private final List<LaneAssignment> assignments = new ArrayList<>();
    private MeaningTokens tokens = new MeaningTokens("");
    private Map<String, LaneExpr> variables = Map.of();

    // Of the assignment that is being read.
    private IntType targetType = BYTE;
    private LaneExpr laneNumber = ZERO;
    private LaneExpr overflow = ZERO;

    MeaningParser(MeaningOperands operands) {
        this.operands = operands;
    }

    Meaning parse(String text) {
        try {
            for (String statement : text.split(";", -1)) {
                tokens = new MeaningTokens(statement);
                if (tokens.accept("let")) {
                    definitions.put(tokens.next(), Definition.parse(tokens));
                } else {
                    assignment();
                }
            }
            return new Meaning(operands.resultKinds(), operands.argumentKinds(), inOrderOfResults());
        } catch (IllegalArgumentException mistake) {
            throw new IllegalArgumentException("in '" + text + "': " + mistake.getMessage(), mistake);
        }
    }

    private List<LaneAssignment> inOrderOfResults() {
        List<ValueKind> results = operands.resultKinds();
        List<LaneAssignment> ordered = new ArrayList<>();
        for (int position = 0; position < results.size(); position++) {
            for (int half = 0; half < (results.get(position) == ValueKind.VECTOR_PAIR ? 2 : 1); half++) {
                int before = ordered.size();
                for (LaneAssignment each : assignments) {
                    if (each.target().position() == position && each.target().half() == half) {
                        ordered.add(each);
                    }
                }
                if (ordered.size() != before + 1) {
                    throw new IllegalArgumentException("each result must be assigned once");
                }
            }
        }
        return List.copyOf(ordered);
    }

    private void assignment() {
        String name = tokens.next();
        String afterName = tokens.rest();
        LaneView target = suffixes(operands.result(name));
        if (tokens.accept("[")) {
            tokens.expect("i");
            tokens.expect("]");
            targetType = target.typeOr(BYTE);
        } else {
            targetType = operands.wholeType(name);
        }
        String sign = tokens.next();
        if (!sign.endsWith("=")) {
            throw new IllegalArgumentException("expected '=' before '" + sign + "'");
        }
        String text = tokens.rest();
        for (int part = 0; part < target.parts().size(); part++) {
            laneNumber = target.laneNumber(part, targetType);
            overflow = ZERO;
            LaneExpr value = whole(text, Map.of());
            if (!sign.equals("=")) {
                tokens = new MeaningTokens(afterName);
                LaneExpr old = suffixes(operands.argument(name)).read(targetType, laneNumber);
                value = binary(sign.substring(0, 1), old, value);
            }
            // HVX saturates without a trace.
            OperandPart written = target.parts().get(part);
            assignments.add(new LaneAssignment(
                    written, targetType, value, written.kind().isScalar() ? overflow : ZERO));
        }
    }

    /** Reads another text to its end, and comes back. */
    private LaneExpr whole(String text, Map<String, LaneExpr> scope) {
        MeaningTokens outer = tokens;
        LaneExpr value = startOf(text, scope);
        tokens.expect("");
        tokens = outer;
        return value;
    }

    private LaneExpr startOf(String text, Map<String, LaneExpr> scope) {
        Map<String, LaneExpr> outer = variables;
        tokens = new MeaningTokens(text);
        variables = scope;
        LaneExpr value = expression();
        variables = outer;
        return value;
    }

    private LaneExpr expression() {
        LaneExpr condition = chain(0);
        if (!tokens.accept("?")) {
            return condition;
        }
        LaneExpr chosen = expression();
        tokens.expect(":");
        return apply(LaneOperator.SELECT, condition, chosen, expression());
    }

    private LaneExpr chain(int level) {
        if (level == BINARY.size()) {
            return unary();
        }
        LaneExpr value = chain(level + 1);
        while (BINARY.get(level).contains(tokens.peek())) {
            value = binary(tokens.next(), value, chain(level + 1));
        }
        return value;
    }

    private LaneExpr unary() {
        String token = tokens.next();
        switch (token) {
            case "-", "~" -> {
                return apply(LaneOperator.SUBTRACT, Constant.of(token.equals("-") ? 0 : -1), unary());
            }
            case "(" -> {
                LaneExpr value = expression();
                tokens.expect(")");
                return value;
            }
            case "i" -> {
                return laneNumber;
            }
            case "N" -> {
                return Constant.of(operands.vectorBytes());
            }
            case "" -> throw new IllegalArgumentException("a value is missing");
            default -> {
                return Character.isDigit(token.charAt(0)) ? number(token) : named(token);
            }
        }
    }

    private static LaneExpr number(String token) {
        return new Constant(token.startsWith("0x") ? new BigInteger(token.substring(2), 16) : new BigInteger(token));
    }

    private LaneExpr named(String name) {
        LaneExpr variable = variables.get(name);
        if (variable != null) {
            return variable;
        } else if (name.equals("sat")) {
            IntType type = tokens.accept(".") ? IntType.named(tokens.next()).orElseThrow() : targetType;
            LaneExpr exact = arguments(1)[0];
            return limited(LaneExprs.clamp(type, exact), exact);
        }
        Definition definition = definitions.containsKey(name) ? definitions.get(name) : Definition.shared(name);
        if (definition != null) {
            return expand(definition);
        }
        return tokens.peek().equals("(") ? call(name) : operand(name);
    }

    private LaneExpr operand(String name) {
        LaneView view = operands.argument(name);
        boolean isBare = !tokens.peek().equals(".");
        view = suffixes(view);
        if (!tokens.accept("[")) {
            IntType whole = operands.wholeType(name);
            return view.read(isBare ? whole : view.typeOr(whole), ZERO);
        }
        LaneExpr index = expression();
        tokens.expect("]");
        return view.read(view.typeOr(targetType), index);
    }

    private LaneView suffixes(LaneView view) {
        return tokens.accept(".") ? suffixes(view.with(tokens.next())) : view;
    }

    private LaneExpr expand(Definition definition) {
        LaneExpr[] values = arguments(definition.parameters().size());
        Map<String, LaneExpr> scope = new HashMap<>();
        for (int k = 0; k < values.length; k++) {
            scope.put(definition.parameters().get(k), values[k]);
        }
        return whole(definition.body(), scope);
    }

    private LaneExpr call(String name) {
        if (tokens.rest().startsWith("(k:")) {
            return reduction(name);
        }
        return switch (name) {
            case "abs" -> apply(LaneOperator.ABS, arguments(1));
            case "length" -> apply(LaneOperator.LENGTH, arguments(1));
            case "popcount" -> {
                LaneExpr value = arguments(1)[0];
                if (value.range().hasNegatives()) {
                    throw new IllegalArgumentException("popcount needs an unsigned value");
                }
                yield apply(LaneOperator.POPCOUNT, value);
            }
            case "min", "max", "round", "limited" -> {
                LaneExpr[] values = arguments(2);
                yield name.equals("limited") ? limited(values[0], values[1]) : binary(name, values[0], values[1]);
            }
            default ->
                LaneExprs.wrap(
                        IntType.named(name).orElseThrow(() -> new IllegalArgumentException(name + " is no function")),
                        arguments(1)[0]);
        };
    }

    /** As in {@code sum(k: 4, u[4 * i + k])}. */
    private LaneExpr reduction(String name) {
        tokens.expect("(");
        tokens.expect("k");
        tokens.expect(":");
        int count = expression().range().max().intValueExact();
        tokens.expect(",");
        String text = tokens.rest();
        Map<String, LaneExpr> scope = new HashMap<>(variables);
        LaneExpr total = ZERO;
        for (int k = 0; k < count; k++) {
            scope.put("k", Constant.of(k));
            total = k == 0 ? startOf(text, scope) : binary(name, total, startOf(text, scope));
        }
        tokens.expect(")");
        return total;
    }

    private LaneExpr[] arguments(int count) {
        LaneExpr[] values = new LaneExpr[count];
        for (int k = 0; k < count; k++) {
            tokens.expect(k == 0 ? "(" : ",");
            values[k] = expression();
        }
        if (count > 0) {
            tokens.expect(")");
        }
        return values;
    }

    private LaneExpr limited(LaneExpr result, LaneExpr exact) {
        overflow = binary("|", overflow, binary("!=", result, exact));
        return result;
    }

    private static LaneExpr binary(String sign, LaneExpr a, LaneExpr b) {
        return switch (sign) {
            case "+", "sum" -> apply(LaneOperator.ADD, a, b);
            case "-" -> apply(LaneOperator.SUBTRACT, a, b);
            case "*" -> apply(LaneOperator.MULTIPLY, a, b);
            case "&" -> apply(LaneOperator.AND, a, b);
            case "|", "or" -> apply(LaneOperator.OR, a, b);
            case "^", "xor" -> apply(LaneOperator.XOR, a, b);
            case "<<" -> apply(LaneOperator.SHIFT_LEFT, a, distance(b));
            case ">>" -> apply(LaneOperator.SHIFT_RIGHT, a, distance(b));
            case "round" -> apply(LaneOperator.ROUND, a, distance(b));
            case "min" -> apply(LaneOperator.MIN, a, b);
            case "max" -> apply(LaneOperator.MAX, a, b);
            case "==" -> apply(LaneOperator.EQUAL, a, b);
            case "!=" -> not(apply(LaneOperator.EQUAL, a, b));
            case "<" -> apply(LaneOperator.LESS, a, b);
            case ">" -> apply(LaneOperator.LESS, b, a);
            case "<=" -> not(apply(LaneOperator.LESS, b, a));
            case ">=" -> not(apply(LaneOperator.LESS, a, b));
            default -> throw new IllegalArgumentException(sign + " is no operator");
        };
    }

    private static LaneExpr distance(LaneExpr value) {
        LaneExpr distance = apply(LaneOperator.MAX, value, ZERO);
        if (!distance.range().fitsUnsigned(Byte.SIZE)) {
            throw new IllegalArgumentException("a shift's distance must be known to be below 256");
        }
        return distance;
    }
}
