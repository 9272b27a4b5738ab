package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.lanes;

import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.TypeTable;
import hvx.core.emit.HvxOps;
import hvx.core.emit.Vectors;
import hvx.core.graph.Loop;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Knows the registers of every vector, and makes each other order of one that is asked for just once. That happens
 * where the vector is defined, unless this is in a loop and the use is not.
 */
public final class VectorRegisters {
    private record Home(RegisterGroup group, Builder place) {}

    private record Variant(Value vector, LaneOrder order, Block block) {}

    private record Spill(Value vector, Block block) {}

    private final Legalization job;
    private final Loops<Block> loops;
    private final Map<Value, Integer> maskWidths = new HashMap<>();
    private final Map<Value, Home> homes = new HashMap<>();
    private final Map<Variant, RegisterGroup> variants = new HashMap<>();
    private final Map<Spill, Value> spills = new HashMap<>();
    private final Map<Local, Integer> extractions = new HashMap<>();

    VectorRegisters(Legalization job, Loops<Block> loops) {
        this.job = job;
        this.loops = loops;
    }

    /** A mask keeps the width of what was compared to make it. Operands must have been seen before their users. */
    void noteMask(Instruction mask) {
        int width =
                switch (mask.opcode()) {
                    case ICMP, FCMP -> widthOf(mask.operand(0));
                    case AND, OR, XOR, PHI, FREEZE ->
                        mask.operands()
                                .selectInstancesOf(Instruction.class)
                                .collectInt(operand ->
                                        maskWidths.getOrDefault(operand, TypeTable.naturalBits(operand) / Byte.SIZE))
                                .maxIfEmpty(1);
                    default -> 1;
                };
        maskWidths.put(mask, width);
    }

    int widthOf(Value vector) {
        return isBoolean(vector) ? maskWidths.getOrDefault(vector, 1) : bits(vector) / Byte.SIZE;
    }

    void define(Instruction vector, RegisterGroup group) {
        homes.put(vector, new Home(group, vector.is(Opcode.PHI) ? job.after(vector) : Builder.before(vector)));
    }

    RegisterGroup read(Value vector, LaneOrder order, PlanEmitter emitter) {
        if (vector instanceof Constant constant) {
            return constant(constant, order, emitter.hvx());
        }
        Home home = homes.computeIfAbsent(vector, this::entering);
        if (Vectors.isAnyWidth(vector)) {
            return RegisterGroup.of(order, register -> home.group().get(0));
        }
        Loop<Block> defining = loops.around(home.place().block());
        boolean leavesLoop =
                defining != null && !loops.contains(defining, emitter.hvx().ir().block());
        return reordered(
                vector, home.group(), order, leavesLoop ? emitter.hvx() : new HvxOps(home.place(), job.target()));
    }

    int extractionsFrom(Local vector) {
        return extractions.computeIfAbsent(
                vector, absent -> vector.users().count(user -> user.is(Opcode.EXTRACTELEMENT)));
    }

    /** Memory that holds the vector from here to the end of the block. */
    Value spilled(Value vector, PlanEmitter emitter) {
        Builder ir = emitter.hvx().ir();
        Spill key = new Spill(vector, ir.block());
        Value known = spills.get(key);
        if (known != null) {
            return known;
        }
        ListIterable<Value> registers = emitter.read(vector).registers();
        Value slot = job.newSlot(new Type.Array(registers.size(), emitter.hvx().registerType()));
        registers.forEachWithIndex(
                (register, index) -> ir.store(register, ir.offset(slot, index * job.vectorBytes()), job.vectorBytes()));
        spills.put(key, slot);
        return slot;
    }

    private RegisterGroup reordered(Value vector, RegisterGroup home, LaneOrder order, HvxOps hvx) {
        LaneOrder own = home.order();
        Variant key = new Variant(vector, order, hvx.ir().block());
        RegisterGroup found = own.equals(order) ? home : variants.get(key);
        if (found != null) {
            return found;
        }
        Reorderer reorderer = new Reorderer(hvx);
        // A mask changes its base width at the narrower of its two widths, where it has fewer registers.
        if (order.width() > own.width() || order.baseWidth() == own.baseWidth()) {
            found = reorderer.resizeMask(reordered(vector, home, order.withWidth(own.width()), hvx), order.width());
        } else {
            int nearer = order.baseWidth() > own.baseWidth() ? order.baseWidth() / 2 : order.baseWidth() * 2;
            RegisterGroup before = reordered(vector, home, order.withBaseWidth(nearer), hvx);
            found = isBoolean(vector)
                    ? reorderer
                            .step(before.map(reorderer::spread), order.baseWidth())
                            .map(hvx::toPredicate)
                    : reorderer.step(before, order.baseWidth());
        }
        variants.put(key, found);
        return found;
    }

    /** An argument or a call's result, which has a legal type. */
    private Home entering(Value vector) {
        HvxOps hvx = new HvxOps(job.after((Local) vector), job.target());
        int width = widthOf(vector);
        LaneOrder order = new LaneOrder(lanes(vector), width, width, job.vectorBytes());
        return new Home(
                new RegisterGroup(
                        order,
                        order.count() == 1
                                ? Lists.fixedSize.of(vector)
                                : Lists.fixedSize.of(hvx.low(vector), hvx.high(vector))),
                hvx.ir());
    }

    /** Undefined lanes become zero, since a widening instruction may mix neighbours. */
    private static RegisterGroup constant(Constant vector, LaneOrder order, HvxOps hvx) {
        long scale = isBoolean(vector) ? -1 : 1;
        Optional<BigInteger> uniform = Numbers.uniform(vector);
        RegisterGroup group;
        if (uniform.isPresent()) {
            Value register = hvx.splat(order.bits(), scale * uniform.get().longValue());
            group = RegisterGroup.of(order, index -> register);
        } else {
            group = RegisterGroup.of(
                    order,
                    index -> hvx.constant(order.bits(), position -> {
                        int lane = order.laneAt(index, position);
                        return lane < order.lanes()
                                ? scale * Numbers.lane(vector, lane).longValue()
                                : 0;
                    }));
        }
        return isBoolean(vector) ? group.map(hvx::toPredicate) : group;
    }
}
