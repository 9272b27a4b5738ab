package hvx.codegen.select;

import hvx.codegen.mir.Reg;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.TableFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;

/**
 * Selects the operations that compute a value from values, by the rules in the {@code .rules} files beside this class.
 *
 * <pre>
 * add.i32(a, shl(b, #n)) | S2_addasl_rrri(a, b, n)
 * </pre>
 *
 * The left side is a tree of {@link Node}s. A name matches any value, {@code #n} a constant, and a number itself.
 * Commutative operations match either way round. The right side applies rows of the instruction table to their arguments,
 * {@code @routine} calls a library, {@code low} and {@code high} take halves of a pair, other names are {@link
 * Immediates}, and {@code x = ...;} names a step.
 *
 * <p>The table has the last word: a rule applies only if the target has its instructions and its immediates fit them.
 */
final class Rules {
    private static final MutableListMultimap<String, Rule> BY_KEY = Lists.mutable
            .of("integer", "float", "intrinsic")
            .flatCollect(Rules::rows)
            .collect(row -> new Rule(Term.parse(row.get(0)), row.get(1)))
            .groupBy(rule -> rule.pattern().name());

    private record Rule(Term pattern, String replacement) {}

    private final Selection selection;

    Rules(Selection selection) {
        this.selection = selection;
    }

    /** Emits code for the node by the first rule that applies. */
    Optional<Reg> select(Node node) {
        for (Rule rule : BY_KEY.get(node.key())) {
            for (Map<String, Value> bindings : matches(rule.pattern(), node, Map.of())) {
                Optional<Reg> result = new Replacement(selection, bindings).apply(rule.replacement());
                if (result.isPresent()) {
                    return result;
                }
            }
        }
        return Optional.empty();
    }

    private ListIterable<Map<String, Value>> matches(Term pattern, Node node, Map<String, Value> bound) {
        MutableList<Map<String, Value>> found = Lists.mutable.empty();
        if (pattern.arguments().size() == node.operands().size()) {
            found.addAllIterable(matchesAll(pattern.arguments(), node.operands(), bound));
            if (node.commutes()) {
                found.addAllIterable(
                        matchesAll(pattern.arguments(), node.operands().toReversed(), bound));
            }
        }
        return found;
    }

    private ListIterable<Map<String, Value>> matchesAll(
            ListIterable<Term> patterns, ListIterable<Value> values, Map<String, Value> bound) {
        ListIterable<Map<String, Value>> found = Lists.fixedSize.of(bound);
        for (int index = 0; index < patterns.size() && found.notEmpty(); index++) {
            Term pattern = patterns.get(index);
            Value value = values.get(index);
            found = found.flatCollect(bindings -> matches(pattern, value, bindings));
        }
        return found;
    }

    private ListIterable<Map<String, Value>> matches(Term pattern, Value value, Map<String, Value> bound) {
        if (pattern.isApplied()) {
            if (value instanceof Instruction inner && canAbsorb(inner)) {
                Node node = Node.of(inner);
                if (pattern.name().equals(node.name()) || pattern.name().equals(node.key())) {
                    return matches(pattern, node, bound);
                }
            }
            return Lists.fixedSize.empty();
        }
        OptionalLong number = Constants.bits(value);
        if (pattern.isNumber()) {
            return number.equals(OptionalLong.of(pattern.number()))
                    ? Lists.fixedSize.of(bound)
                    : Lists.fixedSize.empty();
        }
        boolean wantsConstant = pattern.name().startsWith("#");
        Map<String, Value> more = new HashMap<>(bound);
        Value before = more.put(pattern.name().substring(wantsConstant ? 1 : 0), value);
        return (wantsConstant && number.isEmpty()) || (before != null && !before.equals(value))
                ? Lists.fixedSize.empty()
                : Lists.fixedSize.of(more);
    }

    /** Absorbing must not repeat work, nor draw it into a loop. Extensions, negations and masks cost nothing to repeat. */
    private boolean canAbsorb(Instruction inner) {
        if (inner.is(Opcode.ZEXT)
                || inner.is(Opcode.SEXT)
                || (inner.is(Opcode.SUB) && inner.operand(0).equals(Constant.i32(0)))) {
            return true;
        }
        Instruction user = selection.origin();
        boolean isMaskOfOffset = user.is(Opcode.CALL) && user.type() instanceof Type.Vector && inner.is(Opcode.AND);
        return isMaskOfOffset || (inner.block().equals(user.block()) && inner.hasOneUse() && !inner.is(Opcode.PHI));
    }

    static List<List<String>> rows(String file) {
        return TableFile.rows(Rules.class, file + ".rules");
    }
}
