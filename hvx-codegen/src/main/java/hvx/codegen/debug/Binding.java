package hvx.codegen.debug;

import hvx.core.ir.DebugNode;
import hvx.core.ir.Local;
import hvx.core.ir.Value;
import java.util.List;

/**
 * What a variable is, in terms of values of the IR.
 *
 * @param operations the words of a {@code DIExpression}, without its fragment
 * @param isAddress whether the result is where the variable lies, and not its value
 */
record Binding(List<Value> operands, List<String> operations, boolean isAddress) {
    private static final String FRAGMENT = "DW_OP_LLVM_fragment";

    /** The bits of a variable that a binding gives. A size of zero stands for all. */
    record Fragment(long offset, long size) {
        static Fragment of(DebugNode expression) {
            List<String> words = expression.items().toList();
            int at = words.indexOf(FRAGMENT);
            return at < 0
                    ? new Fragment(0, 0)
                    : new Fragment(DebugNode.number(words, at + 1), DebugNode.number(words, at + 2));
        }

        boolean overlaps(Fragment other) {
            return size == 0 || other.size == 0 || (offset < other.offset + other.size && other.offset < offset + size);
        }
    }

    /** Says nothing, and so ends what was said before. */
    static final Binding UNKNOWN = new Binding(List.of(), List.of(), false);

    /** As {@code #dbg_declare} and the expression of a global variable mean it. */
    static Binding ofAddress(List<Value> operands, DebugNode expression) {
        List<String> words =
                expression.items().takeWhile(word -> !word.equals(FRAGMENT)).toList();
        return endsWith(words, "DW_OP_stack_value")
                ? new Binding(operands, words.subList(0, words.size() - 1), false)
                : new Binding(operands, words, true);
    }

    /** As {@code #dbg_value} means it. */
    static Binding ofValue(List<Value> operands, DebugNode expression) {
        Binding stated = ofAddress(operands, expression);
        List<String> words = stated.operations;
        return stated.isAddress && endsWith(words, "DW_OP_deref")
                ? new Binding(operands, words.subList(0, words.size() - 1), true)
                : new Binding(operands, words, stated.isAddress && !words.isEmpty());
    }

    /** The same, in terms of the values that have replaced its own. */
    Binding surviving() {
        return new Binding(operands.stream().map(Binding::survivor).toList(), operations, isAddress);
    }

    static Value survivor(Value value) {
        return value instanceof Local local ? local.survivor() : value;
    }

    private static boolean endsWith(List<String> words, String last) {
        return !words.isEmpty() && words.get(words.size() - 1).equals(last);
    }
}
