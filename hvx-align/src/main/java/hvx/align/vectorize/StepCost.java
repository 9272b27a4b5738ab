package hvx.align.vectorize;

import hvx.align.carry.Total;
import hvx.align.cost.Work;
import hvx.align.nest.Nest;
import hvx.align.nest.Reference;
import hvx.align.nest.Strip;
import hvx.align.widen.LaneWork;
import hvx.align.widen.NarrowRows;
import hvx.core.analysis.DemandedBits;
import hvx.core.analysis.Effect;
import hvx.core.analysis.KnownBits;
import hvx.core.emit.HvxOps;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.FloatFreedom;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.timing.Demand;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.map.primitive.ObjectIntMap;
import org.eclipse.collections.api.partition.list.PartitionList;
import org.eclipse.collections.api.set.MutableSet;

/**
 * The modelled cycles of one step of a nest's vector form, by the resources of a packet and the number of registers.
 *
 * @param rows how many iterations of a loop around the nest the step also spans
 * @param isShared the values that those have in common
 */
record StepCost(LaneWork work, int lanes, ListIterable<Strip> strips, int rows, Predicate<Value> isShared) {
    /** Of the 32, some go to the values that pipelining keeps under way. */
    private static final int REGISTERS = 28;

    /** A mask that decides which blocks are touched goes to a scalar register, and everything waits for it. */
    private static final Demand MASK_TEST = Demand.PERMUTE.times(16);

    private static final int EXACT_FLOAT = 40;
    private static final int CONSTANT_DIVISION = 6;
    private static final int DIVISION = 100;

    StepCost(LaneWork work, int lanes) {
        this(work, lanes, work.strips(), 1, value -> false);
    }

    double cycles() {
        KnownBits known = new KnownBits();
        DemandedBits demanded = new DemandedBits(work.nest().instructions(), known);
        MutableObjectIntMap<Value> registers = ObjectIntMaps.mutable.empty();
        for (Instruction each : work.work().select(work.strides()::varies).reject(store -> store.is(Opcode.STORE))) {
            int needed = KnownBits.covers(each.type())
                    ? Math.min(
                            demanded.of(each),
                            Math.min(known.of(each).signedBits(), known.of(each).unsignedBits()))
                    : Shapes.bits(each);
            registers.put(
                    each,
                    Shapes.isBoolean(each)
                            ? 0
                            : registers(Shapes.laneFor(each.is(Opcode.PHI) ? Shapes.bits(each) : Math.max(1, needed))
                                    / Byte.SIZE));
        }
        for (Total dot : dotProducts()) {
            dot.web().each(each -> registers.put(each, registers(1)));
            dot.steps()
                    .flatCollect(dot::terms)
                    .reject(term -> term instanceof Instruction made && made.calls(Intrinsic.ABS))
                    .each(registers::remove);
        }
        return cycles(work.nest().loop(), registers)
                + work.survey()
                        .map(survey -> new StepCost(survey, lanes).cycles()
                                + survey.carriers().size() * registers(2 * Short.BYTES))
                        .orElse(0.0);
    }

    private double cycles(Loop<Block> level, ObjectIntMap<Value> registers) {
        Nest nest = work.nest();
        NarrowRows narrow = work.narrowRows().get(level);
        if (narrow != null) {
            int rounds = Integer.numberOfTrailingZeros(narrow.width());
            return new StepCost(narrow.work(), lanes * narrow.width()).cycles()
                    + narrow.work().carriers().size() * (rounds + registers(narrow.width()));
        }
        ListIterable<Instruction> own =
                work.work().select(each -> nest.level(each.block()).equals(level));
        ListIterable<Strip> accesses = strips.select(
                strip -> nest.level(strip.leader().access().block()).equals(level));
        Demand demand = Lists.mutable
                .<Demand>empty()
                .withAll(own.collect(each -> demand(each, registers).times(copies(each))))
                .withAll(accesses.collect(this::demand))
                .withAll(work.lookups()
                        .select(lookup -> own.contains(lookup.load()))
                        .collect(lookup -> Demand.DOUBLE_PERMUTE.times(lookup.searches() * registers(1))))
                .withAll(work.carriers()
                        .select(carrier ->
                                level.equals(nest.loop()) && carrier.members().notEmpty())
                        .collect(carrier -> carrier.demand(lanes)
                                .times(rows
                                        * registers(Shapes.laneFor(Shapes.bits(
                                                        carrier.members().getFirst()))
                                                / Byte.SIZE))))
                .injectInto(Demand.NONE, Demand::plus);
        int spills = Math.max(0, pressure(own, accesses, registers) - REGISTERS);
        return Math.max(1, demand.packets())
                + 2.0 * spills
                + level.children()
                        .sumOfDouble(inner -> (work.narrowRows().containsKey(inner) ? 1 : ScalarCost.trips(nest, inner))
                                * cycles(inner, registers));
    }

    private ListIterable<Total> dotProducts() {
        return work.carriers().selectInstancesOf(Total.class).select(Total::isDotProduct);
    }

    private int copies(Value value) {
        return isShared.test(value) ? 1 : rows;
    }

    private int registers(int laneBytes) {
        return HvxOps.registerCount(lanes * laneBytes, work.target().vectorBytes());
    }

    private Demand demand(Instruction each, ObjectIntMap<Value> registers) {
        if (!registers.containsKey(each)) {
            return each.is(Opcode.LOAD) ? Demand.SCALAR_ACCESS.plus(Demand.MULTIPLY) : Demand.NONE;
        }
        if (each.is(Opcode.LOAD) || work.nest().isHeaderPhi(each)) {
            return Demand.NONE;
        }
        if (dotProducts().anySatisfy(dot -> dot.steps().contains(each))) {
            return Demand.DOUBLE_MULTIPLY.times(registers(1));
        }
        int results = registers.get(each);
        int operands = each.operands().collectInt(registers::get).max();
        int widest = Math.max(1, Math.max(results, operands));
        if (each.opcode().divides()) {
            return Demand.MULTIPLY.times(widest * (each.operand(1) instanceof Constant ? CONSTANT_DIVISION : DIVISION));
        } else if (isExactFloat(each)) {
            return Demand.ALU.times(widest
                    * (each.is(Opcode.FDIV) || each.calls(Intrinsic.SQRT)
                            ? 2 * DIVISION
                            : EXACT_FLOAT * Math.max(1, each.arguments().size() - 1)));
        }
        return Work.ofFused(each, results, Math.max(1, operands)).total();
    }

    /** Whether it is float arithmetic that takes a long run of integer instructions. */
    private boolean isExactFloat(Instruction each) {
        boolean hasInstruction =
                each.is(Opcode.FADD) || each.is(Opcode.FSUB) || each.is(Opcode.FMUL) || each.calls(Intrinsic.FMULADD);
        boolean isOnBits = each.is(Opcode.FCMP)
                || each.calls(Intrinsic.FABS)
                || each.calls(Intrinsic.MINNUM)
                || each.calls(Intrinsic.MAXNUM)
                || each.calls(Intrinsic.COPYSIGN);
        return Effect.raisesFloatFlags(each)
                && !isOnBits
                && !(hasInstruction
                        && (FloatFreedom.usesInstructions(each, work.target())
                                || FloatFreedom.hasExactQfloat(each, work.target())));
    }

    /** As a realigned stream, with the permutes that part or join its fields. */
    private Demand demand(Strip strip) {
        int stride = Math.abs(strip.stride());
        int blocks = registers(stride);
        int rounds = Integer.SIZE - Integer.numberOfLeadingZeros(strip.fields() - 1);
        Demand access = (strip.isStore() ? Demand.STORE : Demand.LOAD).plus(Demand.PERMUTE);
        Demand moves =
                Demand.PERMUTE.times(Shapes.ceilingQuotient(blocks * rounds, 2) + (strip.stride() < 0 ? blocks : 0));
        boolean isShort = lanes * stride % work.target().vectorBytes() != 0;
        if (strip.isConditional() || (strip.isStore() && strip.hasGaps())) {
            return access.plus(Demand.PERMUTE)
                    .times(blocks + 1)
                    .plus(moves)
                    .plus(MASK_TEST.times(Shapes.ceilingQuotient(blocks + 1, Byte.SIZE)));
        }
        return access.times(isShort ? blocks + 2 : blocks).plus(moves);
    }

    /** What the phis and the streams hold throughout, and the most that is live beside that. */
    private int pressure(ListIterable<Instruction> own, ListIterable<Strip> accesses, ObjectIntMap<Value> registers) {
        PartitionList<Instruction> parts = own.partition(work.nest()::isHeaderPhi);
        MutableSet<Value> live = Sets.mutable.empty();
        long peak = accesses.collectInt(strip -> registers(Math.abs(strip.stride())))
                .maxIfEmpty(0);
        for (Instruction each : parts.getRejected().toReversed()) {
            live.without(each).addAllIterable(each.operands().reject(parts.getSelected()::contains));
            peak = Math.max(peak, live.sumOfInt(registers::get));
        }
        long carried = parts.getSelected()
                .reject(work.references().collect(Reference::instruction)::contains)
                .sumOfInt(phi -> copies(phi) * registers.get(phi));
        return (int) (carried
                + accesses.distinctBy(strip -> strip.leader().address().symbolic())
                        .size()
                + peak);
    }
}
