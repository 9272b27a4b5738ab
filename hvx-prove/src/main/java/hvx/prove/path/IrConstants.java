package hvx.prove.path;

import hvx.core.analysis.Indexing;
import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.Leaf;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Unknown;
import hvx.sim.interpreter.state.Globals;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.list.MutableList;

/** The constants of the IR as rows. */
record IrConstants(Formulas all, Globals globals) {
    /** One row for each leaf. The function gives what {@code undef} is. */
    List<LaneRow> rows(Constant constant, java.util.function.Function<Type, LaneRow> anything) {
        Type type = constant.type();
        if (constant instanceof Constant.Aggregate aggregate && Type.isAggregate(type)) {
            return aggregate
                    .elements()
                    .flatCollect(each -> rows(each, anything))
                    .castToList();
        } else if (constant instanceof Constant.Undef) {
            return Leaf.of(type).collect(leaf -> anything.apply(leaf.type()));
        } else if (constant instanceof Constant.Poison || constant instanceof Constant.Zero) {
            return Leaf.of(type)
                    .collect(leaf -> new LaneRow(
                            Shapes.lanes(leaf.type()),
                            all.constant(Shapes.bits(leaf.type()), 0),
                            all.truth(constant.isUndefined())));
        } else if (!(type instanceof Type.Vector vector)) {
            return List.of(LaneRow.of(all.constant(Shapes.bits(type), number(constant))));
        } else {
            MutableList<Constant> lanes =
                    Shapes.listOf(vector.lanes(), lane -> Numbers.element(constant, lane, vector.element()));
            BitVector index = LaneRow.index(all, vector.lanes());
            BitVector isUndef = all.table(1, lanes.collect(each -> bit(each instanceof Constant.Undef)), index);
            BitVector values = all.table(
                    Shapes.bits(type),
                    lanes.collect(each -> each.isUndefined() ? BigInteger.ZERO : number(each)),
                    index);
            return List.of(new LaneRow(
                    vector.lanes(),
                    isUndef.isZero()
                            ? values
                            : isUndef.choose(anything.apply(type).value(), values),
                    all.table(1, lanes.collect(each -> bit(each instanceof Constant.Poison)), index)));
        }
    }

    private static BigInteger bit(boolean isSet) {
        return isSet ? BigInteger.ONE : BigInteger.ZERO;
    }

    private BigInteger number(Constant constant) {
        if (constant instanceof Global global && !global.linkage().hasAny("thread_local")) {
            return BigInteger.valueOf(Integer.toUnsignedLong(globals.address(global)));
        } else if (constant instanceof Constant.Expression sum && sum.opcode() == Opcode.GETELEMENTPTR) {
            return Indexing.addends(sum.detail(), sum.operands())
                    .injectInto(
                            BigInteger.ZERO,
                            (total, addend) -> total.add(
                                    Numbers.signed(number((Constant) addend.value()), Shapes.bits(addend.value()))
                                            .multiply(BigInteger.valueOf(addend.scale()))))
                    .and(Numbers.ones(Integer.SIZE));
        }
        return Optional.of(constant)
                .filter(each -> !Type.isAggregate(each.type()))
                .flatMap(Numbers::packed)
                .orElseThrow(() -> Unknown.because("there is no formula for a constant of type " + constant.type()));
    }
}
