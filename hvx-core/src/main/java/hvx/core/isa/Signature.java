package hvx.core.isa;

import static java.util.Objects.requireNonNull;

import hvx.core.isa.MemoryAccess.Address;
import hvx.core.isa.MemoryAccess.Direction;
import hvx.core.isa.MemoryAccess.Mode;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Operand.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the syntax of a row implies: which operands guard it, which address memory, and which the operation takes. */
record Signature(
        Syntax syntax,
        Optional<Guard> guard,
        Optional<MemoryAccess> memory,
        List<Operand> results,
        List<Operand> arguments) {
    private static final String IF = "if (";

    /** The offset of an address that is a register alone. */
    private static final Operand NO_OFFSET =
            new Operand(-1, "#0", Kind.IMMEDIATE, Role.READ, false, LaneType.NONE, Field.fixed(0));

    static Signature of(FormKey key, Syntax syntax) {
        Optional<Guard> guard = guard(key, syntax);
        int start = guard.isPresent() ? syntax.closing(IF.length() - 1) : 0;
        List<Operand> rest = syntax.between(start, syntax.text().length());
        Optional<MemoryAccess> memory = Optional.empty();
        if (key.op().has(Property.ACCESS)) {
            memory = Optional.of(takeAccess(key, syntax, rest));
        }
        return new Signature(syntax, guard, memory, resultsAmong(rest), argumentsAmong(rest));
    }

    static List<Operand> resultsAmong(List<Operand> mentions) {
        List<Operand> results = new ArrayList<>();
        for (int i = 0; i < mentions.size(); i++) {
            if (mentions.get(i).role().writes() && !isMentioned(mentions.get(i), mentions.subList(0, i))) {
                results.add(mentions.get(i));
            }
        }
        return List.copyOf(results);
    }

    /** In {@code Rx = or(Ru,and(Rx,#s10))} it is the last mention that reads. */
    static List<Operand> argumentsAmong(List<Operand> mentions) {
        List<Operand> arguments = new ArrayList<>();
        for (int i = 0; i < mentions.size(); i++) {
            if (mentions.get(i).role().reads()
                    && !isMentioned(mentions.get(i), mentions.subList(i + 1, mentions.size()))) {
                arguments.add(mentions.get(i));
            }
        }
        return List.copyOf(arguments);
    }

    private static boolean isMentioned(Operand operand, List<Operand> mentions) {
        for (Operand other : mentions) {
            if (other.index() == operand.index()
                    || (operand.role() == Role.READ_WRITE && other.name().equals(operand.name()))) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Guard> guard(FormKey key, Syntax syntax) {
        if (!syntax.text().startsWith(IF)) {
            return Optional.empty();
        }
        int end = syntax.closing(IF.length() - 1);
        String condition = syntax.text().substring(IF.length(), end);
        List<Operand> tested = syntax.between(0, end);
        Operand first = tested.get(0);
        boolean negated = key.is(Variant.NEGATED);
        if (key.is(Variant.COMPARING)) {
            return Optional.of(new Guard.Comparison(comparison(condition), first, tested.get(1), negated));
        } else if (key.is(Variant.PREDICATED)) {
            return Optional.of(new Guard.Predicate(first, negated));
        }
        // Conditional arithmetic, scatters and gathers take their mask as an argument.
        return key.op() == HexagonOp.store ? Optional.of(new Guard.Mask(first, negated)) : Optional.empty();
    }

    private static HexagonOp comparison(String condition) {
        if (condition.contains("cmp.gt")) {
            return condition.contains("gtu") ? HexagonOp.C2_cmpgtu : HexagonOp.C2_cmpgt;
        } else if (condition.contains("tstbit")) {
            return HexagonOp.S2_tstbit_r;
        }
        return condition.contains(">=")
                ? HexagonOp.C2_cmpgei
                : condition.contains("<=") ? HexagonOp.C4_cmplte : HexagonOp.C2_cmpeq;
    }

    /** Reads the access, and takes its address and any stored value out of the operands. */
    private static MemoryAccess takeAccess(FormKey key, Syntax syntax, List<Operand> operands) {
        String text = syntax.text();
        int open = text.indexOf('(', text.indexOf("mem"));
        int close = text.indexOf(',', open) >= 0 ? text.indexOf(',', open) : syntax.closing(open);
        List<Operand> addressing = syntax.between(open, close);
        Direction direction = !key.op().has(Property.WRITES)
                ? Direction.LOAD
                : key.op().has(Property.READS) ? Direction.MODIFY : Direction.STORE;
        Operand value = direction == Direction.LOAD ? operands.get(0) : operands.remove(operands.size() - 1);
        int first = direction == Direction.LOAD ? 1 : 0;
        operands.subList(first, first + addressing.size()).clear();
        Address address = address(requireNonNull(key.mode()), addressing);
        return new MemoryAccess(direction, requireNonNull(key.element()), address, value);
    }

    private static Address address(Mode mode, List<Operand> operands) {
        Operand first = operands.get(0);
        Operand last = operands.get(operands.size() - 1);
        return switch (mode) {
            case OFFSET, ABSOLUTE_SET, POST_IMMEDIATE ->
                new Address(mode, first, operands.size() == 1 ? NO_OFFSET : last, null);
            case ABSOLUTE, GLOBAL -> new Address(mode, null, first, null);
            case INDEXED, CIRCULAR_IMMEDIATE -> new Address(mode, first, operands.get(1), last);
            case SCALED -> new Address(mode, first, last, operands.get(1));
            case POST_MODIFIER, CIRCULAR_MODIFIER, BIT_REVERSED -> new Address(mode, first, null, last);
        };
    }
}
