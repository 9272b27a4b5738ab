package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.isVector;

import hvx.codegen.legal.Legalization;
import hvx.core.analysis.Bits;
import hvx.core.api.Target;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.rules.Match;
import hvx.core.rules.RuleContext;
import hvx.core.rules.RuleSet;
import hvx.core.rules.Term;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Plans the operations that work lane by lane, by the rules of {@code select.rules}. */
final class RulePlans extends RuleContext {
    private final Legalization job;
    private final RuleSet rules;

    RulePlans(Legalization job, RuleSet rules) {
        super(job.target());
        this.job = job;
        this.rules = rules;
    }

    /** Whether some rule takes the instruction, whatever its operands turn out to be. */
    static boolean surelyTakes(Instruction instruction, RuleSet rules, Target target) {
        RuleContext blind = new RuleContext(target) {
            @Override
            protected boolean absorbs(Instruction inner, Instruction root) {
                return false;
            }

            @Override
            protected Bits known(Value value) {
                return super.known(value instanceof Constant ? value : new Constant.Undef(value.type()));
            }
        };
        return rules.match(instruction, blind) != null;
    }

    /** Sums and products are not repeated, nor drawn into a loop. Casts, shifts and clamps come for free. */
    @Override
    protected boolean absorbs(Instruction inner, Instruction root) {
        boolean costs = inner.is(Opcode.ADD) || inner.is(Opcode.SUB) || inner.is(Opcode.MUL);
        return !job.isPinned(inner)
                && (!costs || (inner.hasOneUse() && inner.block().equals(root.block())));
    }

    @Nullable
    VectorPlan plan(Instruction root) {
        Match match = rules.match(root, this);
        if (match == null) {
            return null;
        }
        MutableList<Value> inputs = Lists.mutable.empty();
        collectInputs(match.rule().replacement(), match, inputs);
        HexagonOp last = instruction(match.rule().replacement());
        boolean givesPair = last.form().results().get(0).kind() == Operand.Kind.VECTOR_PAIR;
        if (inputs.anySatisfy(
                input -> input instanceof Instruction && !root.operands().contains(input))) {
            job.remark(
                    root,
                    IntrinsicTable.label(root.operator()) + " of " + root.type() + " and what leads to it become "
                            + last);
        }
        return VectorPlan.laneWise(root, inputs, emitter -> {
            LaneOrder own = emitter.order();
            LaneOrder narrow = givesPair ? own.withWidth(own.width() / 2) : own;
            IntFunction<Value> register = index ->
                    new RuleEmitter(match, emitter.hvx(), narrow.bits(), new Registers(emitter, narrow, index)).emit();
            return givesPair
                    ? RegisterGroup.ofPairs(narrow, emitter.hvx(), register).registers()
                    : emitter.each(register);
        });
    }

    private static void collectInputs(Term term, Match match, MutableList<Value> inputs) {
        Value value = term instanceof Term.Variable ? match.find(term) : null;
        if (value != null && isVector(value) && !inputs.contains(value)) {
            inputs.add(value);
        } else if (!term.isConstant()) {
            term.arguments().each(argument -> collectInputs(argument, match, inputs));
        }
    }

    private static HexagonOp instruction(Term term) {
        return (HexagonOp) ((Term.Apply) term).mnemonic().variant();
    }

    /** Those that line up with one register of the narrowest vectors. */
    private record Registers(PlanEmitter emitter, LaneOrder narrow, int index) implements RuleEmitter.Operands {
        @Override
        public Value register(Value vector) {
            return isBoolean(vector) || bits(vector) == narrow.bits()
                    ? emitter.read(vector, narrow.width()).get(index)
                    : emitter.read(vector).pairFor(index, emitter.hvx());
        }

        @Override
        public Value half(Value wide, boolean isOdd) {
            return emitter.read(wide).get(isOdd ? narrow.oddHalf(index) : narrow.evenHalf(index));
        }
    }
}
