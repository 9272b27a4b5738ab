package hvx.codegen.regalloc;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.api.Target;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ops that compute nothing, as the {@link ValueChecker} reads them. The moves of one op happen at once. */
final class OpMoves {
    /** Where the value of one single register can be found. */
    sealed interface Place {
        record Unit(int unit) implements Place {}

        record Spill(int slot, int offset) implements Place {}

        /** The result of an op without inputs, which can be had anywhere. */
        record Constant(Form form, List<Arg> operands, int part) implements Place {}

        /** The source of a value that does not matter. */
        record Nowhere() implements Place {}

        static Place of(Reg single) {
            return new Unit(single.unit());
        }
    }

    record Move(Place to, Place from) {}

    private static final List<Form> THROUGH_SCALAR = Stream.of(
                    HexagonOp.C2_tfrrp, HexagonOp.C2_tfrpr, HexagonOp.A2_tfrrcr, HexagonOp.A2_tfrcrr)
            .map(HexagonOp::form)
            .toList();
    private static final List<Form> THROUGH_VECTOR = List.of(HexagonOp.V6_vandvrt.form(), HexagonOp.V6_vandqrt.form());
    private static final Place ALL_ONES = new Place.Constant(Forms.MOVE_IMMEDIATE, List.of(Arg.imm(-1)), 0);

    private OpMoves() {}

    /** Whether it is a copy, a pair built of two registers, a constant or an arbitrary value. */
    static boolean isPlain(Op op) {
        return op.defs().size() == 1
                && op.implicitUses().isEmpty()
                && (op.isCopy() || op.isCombine() || op.isUndefined() || isConstant(op));
    }

    private static boolean isConstant(Op op) {
        return op.uses().isEmpty() && op.implicitDefs().isEmpty() && OpEffect.of(op) == OpEffect.NONE;
    }

    static List<Move> plain(Op op) {
        Reg to = op.defs().get(0);
        if (op.isCopy()) {
            return between(to, op.uses().get(0));
        }
        List<Arg> operands = op.form().operands().stream()
                .map(op::arg)
                .filter(arg -> !(arg instanceof Reg))
                .toList();
        return parts(to)
                .mapToObj(part -> new Move(
                        Place.of(to.part(part)),
                        op.isCombine()
                                ? Place.of(op.uses().get(1 - part))
                                : op.isUndefined()
                                        ? new Place.Nowhere()
                                        : new Place.Constant(op.form(), operands, part)))
                .toList();
    }

    static List<Move> between(Reg to, Reg from) {
        return parts(to)
                .mapToObj(part -> new Move(Place.of(to.part(part)), Place.of(from.part(part))))
                .toList();
    }

    /** Spill code may also use a slot, or park a value in a register of another class. Empty for any other op. */
    static Optional<List<Move>> added(Op op, Target target, ValuePlaces held) {
        if (isPlain(op)) {
            return Optional.of(plain(op));
        } else if (THROUGH_SCALAR.contains(op.form())
                || (THROUGH_VECTOR.contains(op.form())
                        && held.agree(Place.of(op.uses().get(1)), ALL_ONES))) {
            return Optional.of(between(op.defs().get(0), op.uses().get(0)));
        }
        return op.form().memory().flatMap(memory -> throughSlot(op, memory, target));
    }

    private static Optional<List<Move>> throughSlot(Op op, MemoryAccess memory, Target target) {
        boolean loads = memory.direction() == MemoryAccess.Direction.LOAD;
        Reg reg = loads ? op.defs().get(0) : op.uses().get(1);
        int partBytes = reg.type().single() == RegClass.SCALAR ? Integer.BYTES : target.vectorBytes();
        return op.form().operands().stream()
                .flatMap(operand -> op.arg(operand) instanceof Arg.Slot at ? Stream.of(at) : Stream.empty())
                .filter(at -> at.slot().isSpill()
                        && at.offset() + partBytes * reg.units() <= at.slot().bytes())
                .findFirst()
                .map(at -> parts(reg)
                        .mapToObj(part -> {
                            Place spill = new Place.Spill(at.slot().index(), at.offset() + part * partBytes);
                            Place unit = Place.of(reg.part(part));
                            return loads ? new Move(unit, spill) : new Move(spill, unit);
                        })
                        .toList());
    }

    private static IntStream parts(Reg reg) {
        return IntStream.range(0, reg.units());
    }
}
