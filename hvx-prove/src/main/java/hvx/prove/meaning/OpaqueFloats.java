package hvx.prove.meaning;

import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Type;
import hvx.prove.term.Formulas;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Float operations as unknown functions: the same operation on the same values gives the same result, and no more is known. */
final class OpaqueFloats {
    private static final Set<Operator> COMMUTING = Set.of(Opcode.FADD, Opcode.FMUL, Intrinsic.FMA);

    private OpaqueFloats() {}

    /** The widths of a function tell all formats apart but {@code half} and {@code bfloat}. */
    static String nameOf(Operator operator, Type... types) {
        boolean isBrain = Stream.of(types).anyMatch(type -> Type.scalarOf(type) == Type.Floating.BFLOAT);
        return (COMMUTING.contains(operator) ? Formulas.COMMUTING : "")
                + operator
                + (isBrain ? Arrays.stream(types).map(Type::scalarOf).toList() : "");
    }

    static LaneRow apply(String name, int bits, List<LaneRow> operands) {
        Formulas all = operands.get(0).all();
        return new LaneRow(
                operands.get(0).lanes(),
                all.function(name, bits, operands.stream().map(LaneRow::value).toList()),
                all.anyOf(operands.stream().map(LaneRow::poison).toList()));
    }
}
