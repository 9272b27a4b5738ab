package hvx.core.isa;

import hvx.core.isa.MemoryAccess.Address;
import hvx.core.isa.MemoryAccess.Direction;
import hvx.core.isa.MemoryAccess.Element;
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
    private static final Operand NO_OFFSET = new Operand(-1, "#0", Kind.IMMEDIATE, Role.READ, false, Field.fixed(0));

    static Signature of(String operation, Syntax syntax) {
        Optional<Guard> guard = guard(operation, syntax);
        int start = guard.isPresent() ? syntax.closing(IF.length() - 1) : 0;
        List<Operand> rest = syntax.between(start, syntax.text().length());
        Optional<MemoryAccess> memory = Optional.empty();
        if (operation.startsWith("load") || operation.startsWith("store") || operation.startsWith("memop")) {
            memory = Optional.of(takeAccess(operation, syntax, rest));
        }
        List<Operand> results = new ArrayList<>();
        List<Operand> arguments = new ArrayList<>();
        for (int i = 0; i < rest.size(); i++) {
            Operand operand = rest.get(i);
            if (operand.role().writes() && !isMentioned(operand, rest.subList(0, i))) {
                results.add(operand);
            }
            // In "Rx = or(Ru,and(Rx,#s10))" it is the last mention that reads.
            if (operand.role().reads() && !isMentioned(operand, rest.subList(i + 1, rest.size()))) {
                arguments.add(operand);
            }
        }
        return new Signature(syntax, guard, memory, List.copyOf(results), List.copyOf(arguments));
    }

    private static boolean isMentioned(Operand operand, List<Operand> mentions) {
        for (Operand other : mentions) {
            if (other.index() == operand.index()) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Guard> guard(String operation, Syntax syntax) {
        if (!syntax.text().startsWith(IF)) {
            return Optional.empty();
        }
        int end = syntax.closing(IF.length() - 1);
        String condition = syntax.text().substring(IF.length(), end);
        List<Operand> tested = syntax.between(0, end);
        Operand first = tested.get(0);
        boolean negated = condition.contains("!");
        if (tested.size() == 2) {
            return Optional.of(new Guard.Comparison(comparison(condition), first, tested.get(1), negated));
        } else if (first.kind() == Kind.PREDICATE) {
            return Optional.of(new Guard.Predicate(first, negated));
        }
        // Conditional arithmetic, scatters and gathers take their mask as an argument.
        return operation.equals("store") ? Optional.of(new Guard.Mask(first, negated)) : Optional.empty();
    }

    private static String comparison(String condition) {
        if (condition.contains("cmp.")) {
            return "C2_cmp".concat(condition.substring(condition.indexOf('.') + 1, condition.indexOf('(')));
        } else if (condition.contains("tstbit")) {
            return "S2_tstbit_r";
        }
        return condition.contains(">=") ? "cmpge" : condition.contains("<=") ? "C4_cmplte" : "C2_cmpeq";
    }

    /** Reads the access, and takes its address and any stored value out of the operands. */
    private static MemoryAccess takeAccess(String operation, Syntax syntax, List<Operand> operands) {
        String text = syntax.text();
        int name = text.indexOf("mem");
        int open = text.indexOf('(', name);
        int close = text.indexOf(',', open) >= 0 ? text.indexOf(',', open) : syntax.closing(open);
        List<Operand> addressing = syntax.between(open, close);
        Direction direction = operation.startsWith("load")
                ? Direction.LOAD
                : operation.startsWith("store") ? Direction.STORE : Direction.MODIFY;
        Operand value = direction == Direction.LOAD ? operands.get(0) : operands.remove(operands.size() - 1);
        int first = direction == Direction.LOAD ? 1 : 0;
        operands.subList(first, first + addressing.size()).clear();
        Element element = value.kind() == Kind.VECTOR
                ? text.contains("vmemu") ? Element.UNALIGNED_VECTOR : Element.VECTOR
                : text.endsWith(".h") ? Element.HIGH_HALF : element(text.substring(name, open));
        Address address = address(text.substring(open + 1, close), addressing);
        return new MemoryAccess(direction, element, address, value, text.contains(":nt"));
    }

    private static Element element(String mnemonic) {
        return switch (mnemonic) {
            case "memb" -> Element.BYTE;
            case "memub" -> Element.UNSIGNED_BYTE;
            case "memh" -> Element.HALF;
            case "memuh" -> Element.UNSIGNED_HALF;
            case "membh" -> Element.BYTES_TO_HALVES;
            case "memubh" -> Element.UNSIGNED_BYTES_TO_HALVES;
            case "memb_fifo" -> Element.BYTE_FIFO;
            case "memh_fifo" -> Element.HALF_FIFO;
            default -> mnemonic.startsWith("memw") ? Element.WORD : Element.DOUBLE;
        };
    }

    private static Address address(String text, List<Operand> operands) {
        Operand first = operands.get(0);
        if (operands.size() == 1) {
            return first.kind() == Kind.SCALAR
                    ? new Address(Mode.OFFSET, first, NO_OFFSET, null)
                    : new Address(text.startsWith("gp") ? Mode.GLOBAL : Mode.ABSOLUTE, null, first, null);
        }
        Operand second = operands.get(1);
        if (operands.size() == 3) {
            Operand third = operands.get(2);
            if (text.contains("circ")) {
                return new Address(Mode.CIRCULAR_IMMEDIATE, first, second, third);
            }
            return second.kind() == Kind.SCALAR
                    ? new Address(Mode.INDEXED, first, second, third)
                    : new Address(Mode.SCALED, first, third, second);
        } else if (second.kind() == Kind.MODIFIER) {
            Mode mode = text.contains("circ")
                    ? Mode.CIRCULAR_MODIFIER
                    : text.contains("brev") ? Mode.BIT_REVERSED : Mode.POST_MODIFIER;
            return new Address(mode, first, null, second);
        }
        Mode mode = text.contains("++") ? Mode.POST_IMMEDIATE : text.contains("=") ? Mode.ABSOLUTE_SET : Mode.OFFSET;
        return new Address(mode, first, second, null);
    }
}
