package hvx.codegen.vector;

import static java.util.Objects.requireNonNull;

import hvx.core.emit.HvxOps;
import hvx.core.ir.Constant;
import hvx.core.ir.Layout;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.rules.Match;
import hvx.core.rules.Term;
import java.util.IdentityHashMap;

/** Emits the right side of a vector rule, for one register of its narrowest vectors. */
final class RuleEmitter {
    /** Gives the part of a vector that belongs to that register. */
    interface Operands {
        /** A pair, for lanes of twice the width. */
        Value register(Value vector);

        default Value half(Value wide, boolean isOdd) {
            throw new IllegalArgumentException(wide.type() + " has no even and odd lanes here");
        }
    }

    private final Match match;
    private final HvxOps hvx;
    private final int laneBits;
    private final Operands operands;
    private final IdentityHashMap<Term, Value> made = new IdentityHashMap<>();

    RuleEmitter(Match match, HvxOps hvx, int laneBits, Operands operands) {
        this.match = match;
        this.hvx = hvx;
        this.laneBits = laneBits;
        this.operands = operands;
    }

    /** The whole result, of a rule whose vectors all have lanes of one width. */
    static Value inSequence(Match match, HvxOps hvx) {
        Type type = match.root().type();
        return hvx.join(
                Shapes.listOf(
                        HvxOps.registerCount((int) Layout.storeSize(type), hvx.vectorBytes()),
                        index -> new RuleEmitter(match, hvx, Shapes.bits(type), vector -> hvx.part(vector, index))
                                .emit()),
                type);
    }

    Value emit() {
        return emit(match.rule().replacement());
    }

    private Value emit(Term term) {
        Value value = made.get(term);
        if (value == null) {
            value = term.isConstant()
                    ? Constant.i32(requireNonNull(match.evaluate(term)).longValue())
                    : term instanceof Term.Apply apply ? apply(apply) : read(requireNonNull(match.find(term)));
            made.put(term, value);
        }
        return value;
    }

    private Value read(Value value) {
        return Shapes.isVector(value)
                ? operands.register(value)
                : hvx.ir().zext(hvx.ir().integers(value), Integer.SIZE);
    }

    private Value apply(Term.Apply apply) {
        Term first = apply.arguments().getFirst();
        if (!(apply.mnemonic().variant() instanceof HexagonOp op)) {
            return hvx.repeated(
                    requireNonNull(match.evaluate(apply.arguments().getLast())).intValue(), emit(first));
        } else if (op == HexagonOp.V6_lo || op == HexagonOp.V6_hi) {
            Value wide = first instanceof Term.Variable ? match.find(first) : null;
            if (wide != null) {
                return operands.half(wide, op == HexagonOp.V6_hi);
            }
            return op == HexagonOp.V6_lo ? hvx.low(emit(first)) : hvx.high(emit(first));
        }
        Value[] arguments = apply.arguments()
                .collectWithIndex((argument, place) ->
                        operand(emit(argument), op.form().arguments().get(place)))
                .toArray(new Value[0]);
        return op == HexagonOp.V6_vcombine ? hvx.combine(arguments[0], arguments[1]) : hvx.op(op, arguments);
    }

    private Value operand(Value value, Operand wanted) {
        return wanted.kind() == Operand.Kind.VECTOR && !Shapes.isVector(value) ? hvx.splat(laneBits, value) : value;
    }
}
