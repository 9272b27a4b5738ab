package hvx.sim.verify.feedback;

import hvx.core.ir.Type;
import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.LaneType;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a Hexagon instruction compares, as the table says.
 *
 * @param right none if it is zero
 * @param isVector whether all the lanes of its registers are compared, and not only the lowest
 */
record CompareSyntax(
        Kind kind, NumberType lane, Operand left, @Nullable Operand right, boolean isVector) {
    enum Kind {
        PLAIN,
        /** The left operand's bits under the mask on the right, with zero. */
        BITS_CLEAR,
        /** Those bits, with the mask. */
        BITS_SET
    }

    static Optional<CompareSyntax> of(Form form) {
        if (form.guard().orElse(null) instanceof Guard.Comparison test) {
            Operand right =
                    test.right().field().isFixed() && test.right().field().fixedValue() == 0 ? null : test.right();
            return test.operation() == HexagonOp.S2_tstbit_r
                    ? Optional.empty()
                    : Optional.of(of(Kind.PLAIN, test.operation(), test.left(), right));
        }
        Form compare = form.parts().isEmpty() ? form : form.parts().get(0);
        Kind kind =
                switch (compare.op()) {
                    case C2_bitsclr, C2_bitsclri, C4_nbitsclr, C4_nbitsclri -> Kind.BITS_CLEAR;
                    case C2_bitsset, C4_nbitsset -> Kind.BITS_SET;
                    default -> Kind.PLAIN;
                };
        if (kind == Kind.PLAIN
                && !compare.has(Property.COMPARES)
                && !compare.has(Property.MINIMUM)
                && !compare.has(Property.MAXIMUM)) {
            return Optional.empty();
        }
        List<Operand> arguments = compare.arguments();
        return Optional.of(
                of(kind, compare.op(), arguments.get(arguments.size() - 2), arguments.get(arguments.size() - 1)));
    }

    private static CompareSyntax of(Kind kind, HexagonOp op, Operand left, @Nullable Operand right) {
        NumberType lane = new NumberType(
                Type.ofLanes(op.lanes()).orElse(Type.I32), op.lanes().kind() == LaneType.Kind.UNSIGNED);
        return new CompareSyntax(kind, lane, left, right, op.isVector() || op.has(Property.PACKED));
    }
}
