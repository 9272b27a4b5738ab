package hvx.align.widen;

import hvx.align.carry.Carrier;
import hvx.align.carry.Total;
import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import hvx.align.nest.Reference;
import hvx.align.nest.Strides;
import hvx.align.nest.Strip;
import hvx.core.analysis.KnownBits;
import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.list.ListIterable;

/**
 * An inner loop over a few elements, whose rows lie end to end. It does not stay a loop: each lane of the nest is spread
 * over as many lanes as it has iterations, so that one vector holds several rows.
 *
 * @param width the iterations of a row
 */
public record NarrowRows(LaneWork work, int width) {
    private static final int WIDEST = 64;

    /** Empty if the loop cannot be spread, given how values differ between the lanes of the nest around it. */
    static Optional<NarrowRows> of(Loop<Block> loop, Nest outer, Strides across, Target target) {
        int width = outer.constantTrips(loop).orElse(0);
        if (loop.blocks().size() > 1 || width < 2 || width > WIDEST) {
            return Optional.empty();
        }
        return Obstacle.attempt(() -> new NarrowRows(LaneWork.of(new Nest(loop, outer.analyses()), target), width))
                .filter(rows -> rows.fit(across)
                        && Obstacle.attempt(() -> rows.work.lockstep(width)).isPresent());
    }

    private boolean fit(Strides across) {
        Nest nest = work.nest();
        ListIterable<Instruction> sums = work.carriers().flatCollect(Carrier::results);
        return work.copies() == 1
                && work.lookups().isEmpty()
                && work.carriers()
                        .allSatisfy(each ->
                                each instanceof Total total && total.addsIntegers() && Integer.bitCount(width) == 1)
                && nest.instructions().select(nest::isReadAfterward).allSatisfy(sums::contains)
                && work.references()
                        .allSatisfy(each -> across.of(each.pointer()).equals(OptionalInt.of(width * work.stride(each)))
                                || isShared(each, across))
                && work.references().anySatisfy(each -> !across.isUniform(each.pointer()))
                && work.strips().noneSatisfy(Strip::hasGaps)
                && work.data()
                        .select(nest::defines)
                        .allSatisfy(each -> work.strides().varies(each)
                                || (work.strides().isUniform(each) && across.isUniform(each)));
    }

    /** Whether all rows load the same elements, as they would a gain for each channel. */
    private boolean isShared(Reference reference, Strides across) {
        return across.isUniform(reference.pointer())
                && !reference.isStore()
                && work.stride(reference) == reference.size();
    }

    /** The sum of each row's lanes. One instruction adds four bytes. */
    Value sums(Total total, Value terms, HvxOps hvx) {
        Builder ir = hvx.ir();
        int rows = Shapes.lanes(terms) / width;
        Value sums = terms;
        boolean areBytes = total.steps().size() == 1
                && total.steps().getOnly().is(Opcode.ADD)
                && total.web().size() == 2
                && new KnownBits()
                        .of(total.terms(total.steps().getOnly()).getOnly())
                        .fitsUnsigned(Byte.SIZE);
        if (areBytes && width >= Integer.BYTES && Shapes.bits(terms) == Integer.SIZE) {
            Value bytes = ir.trunc(terms, Byte.SIZE);
            sums = hvx.join(
                    hvx.split(bytes).collect(register -> hvx.op(HexagonOp.V6_vrmpyub, register, 0x01010101)),
                    new Type.Vector(Shapes.lanes(terms) / Integer.BYTES, Type.I32));
        }
        while (Shapes.lanes(sums) > rows) {
            int half = Shapes.lanes(sums) / 2;
            sums = ir.add(ir.shuffle(sums, half, lane -> 2 * lane), ir.shuffle(sums, half, lane -> 2 * lane + 1));
        }
        return sums;
    }
}
