package hvx.align.widen;

import static java.util.Objects.requireNonNull;

import hvx.align.carry.Total;
import hvx.align.carry.VectorStep;
import hvx.align.nest.Entry;
import hvx.align.nest.Reference;
import hvx.align.nest.Strip;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Emits the values of one step. A value that varies becomes a vector, and any other stays a scalar: that of lane zero.
 * Whatever is asked for before its turn is emitted then.
 */
final class Widener implements VectorStep {
    /**
     * What all the steps of a nest share.
     *
     * @param tables the registers of each lookup's planes
     */
    record Setup(LaneWork work, Entry entry, Outside outside, Map<Lookup, ListIterable<ListIterable<Value>>> tables) {}

    private final LaneWork work;
    private final Setup setup;
    private final int lanes;
    private final Value index;
    private final Optional<Value> count;
    private final Optional<Value> active;
    private final Flattener flow;
    private final Map<Instruction, Strip> strips = new HashMap<>();
    private final Map<Instruction, Supplier<Value>> carried = new HashMap<>();
    private final Map<Instruction, Value> made = new LinkedHashMap<>();

    /**
     * @param count how many lanes are iterations, unless all are
     */
    Widener(Setup setup, Builder ir, int lanes, Value index, Optional<Value> count) {
        this.setup = setup;
        this.work = setup.work();
        this.lanes = lanes;
        this.index = index;
        this.count = count;
        this.flow = new Flattener(work, setup.entry(), ir, this, made);
        this.active = count.map(this::firstLanes);
        work.strips().each(strip -> strip.members().each(member -> strips.put(member.instruction(), strip)));
    }

    /** Takes the state of each carrier, and returns the next. */
    ListIterable<ListIterable<Value>> emit(ListIterable<ListIterable<Value>> states) {
        ListIterable<MutableList<Value>> next = states.collect(ListIterable::toList);
        work.carriers().forEachWithIndex((carrier, at) -> carrier.members()
                .each(member -> carried.put(member, () -> carrier.widen(member, this, states.get(at), next.get(at)))));
        flow.emit(work.nest().loop());
        work.carriers().forEachWithIndex((carrier, at) -> carrier.advance(this, states.get(at), next.get(at)));
        return next.collect(state -> state);
    }

    @Override
    public Builder ir() {
        return flow.ir();
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public Value index() {
        return index;
    }

    @Override
    public Optional<Value> active() {
        return active;
    }

    @Override
    public Value vector(Value scalar) {
        if (work.strides().varies(scalar)) {
            return value(scalar);
        } else if (!work.nest().defines(scalar)) {
            return setup.outside().vector(scalar, lanes);
        }
        Value first = ir().splat(value(scalar), lanes);
        int stride = work.strides().of(scalar).orElseThrow();
        return stride == 0 ? first : ir().add(first, ir().mul(Numbers.counting(first.type()), stride));
    }

    /** Its vector if it varies, and else its scalar. */
    Value value(Value scalar) {
        if (!work.nest().defines(scalar)) {
            return setup.outside().scalar(scalar);
        }
        Instruction instruction = (Instruction) scalar;
        Value known = made.get(instruction);
        if (known == null) {
            known = translate(instruction);
            made.put(instruction, known);
        }
        return known;
    }

    /** A value in the form that a phi has. */
    Value like(Instruction phi, Value incoming) {
        return work.strides().varies(phi) ? vector(incoming) : value(incoming);
    }

    void run(Instruction instruction) {
        Strip strip = strips.get(instruction);
        if (strip == null || !strip.isStore()) {
            value(instruction);
        } else if (strip.leader().instruction().equals(instruction)) {
            access(strip).store();
        }
    }

    /** Emits all the iterations of an inner loop at once, each in a lane of its own. */
    void spread(NarrowRows rows) {
        Setup inner = new Setup(rows.work(), setup.entry(), new Outside.Around(this, work.strides(), rows), Map.of());
        int all = lanes * rows.width();
        ListIterable<Total> totals = rows.work().carriers().selectInstancesOf(Total.class);
        ListIterable<ListIterable<Value>> zeros = totals.collect(total ->
                Lists.fixedSize.of(Numbers.of(Shapes.withLanes(total.phi().type(), all), 0)));
        Widener step = new Widener(inner, ir(), all, Constant.i32(0), count.map(some -> ir().mul(some, rows.width())));
        totals.forEachInBoth(step.emit(zeros), (total, terms) -> {
            Value start = vector(total.phi()
                    .incoming(rows.work().nest().sources(total.phi().block()).getOnly()));
            made.put(
                    total.result(),
                    ir().add(start, rows.sums(total, terms.getOnly(), new HvxOps(ir(), work.target()))));
        });
    }

    private Value translate(Instruction instruction) {
        Strip strip = strips.get(instruction);
        if (strip != null) {
            load(strip)
                    .forEachWithIndex((vector, member) ->
                            made.put(strip.members().get(member).instruction(), vector));
            return value(instruction);
        } else if (carried.containsKey(instruction)) {
            return carried.get(instruction).get();
        } else if (instruction.is(Opcode.PHI)) {
            return instruction.block().equals(work.nest().header())
                    ? setup.outside().induction(instruction, index, ir())
                    : flow.merge(instruction);
        }
        Lookup lookup = work.lookups().detect(each -> each.load().equals(instruction));
        if (lookup != null) {
            return lookup.emit(
                    vector(lookup.index()),
                    requireNonNull(setup.tables().get(lookup)),
                    new HvxOps(ir().onBehalfOf(instruction), work.target()));
        }
        return work.strides().varies(instruction) ? widened(instruction) : inLaneZero(instruction);
    }

    /** What holds of a value where it is used may not hold in lane zero. */
    private Value inLaneZero(Instruction instruction) {
        ListIterable<Value> operands = instruction.operands().collect(this::value);
        if (work.strides().isUniform(instruction) && instruction.operands().allSatisfy(work.strides()::isUniform)) {
            return ir().copy(instruction, operands);
        }
        return ir().onBehalfOf(instruction)
                .folded(
                        instruction.is(Opcode.OR) ? Opcode.ADD : instruction.opcode(),
                        instruction.type(),
                        instruction.detail(),
                        operands.toArray(new Value[0]));
    }

    private Value widened(Instruction instruction) {
        MutableList<Value> operands = instruction
                .arguments()
                .collectWithIndex((operand, at) -> staysScalar(instruction, at) ? value(operand) : vector(operand));
        if (instruction.opcode().divides()) {
            defuse(instruction, operands);
        }
        return ir().onBehalfOf(instruction).retyped(instruction, Shapes.withLanes(instruction.type(), lanes), operands);
    }

    private boolean isUniform(Value value) {
        return work.strides().isUniform(value) && setup.outside().isUniform(value);
    }

    private boolean staysScalar(Instruction instruction, int operand) {
        return instruction.is(Opcode.SELECT)
                ? operand == 0 && isUniform(instruction.operand(0))
                : instruction.is(Opcode.CALL)
                        && !instruction
                                .operand(operand)
                                .type()
                                .equals(instruction.operand(0).type());
    }

    /** Idle lanes must not divide by zero, nor the least number by -1. A divisor that all lanes share stays one. */
    private void defuse(Instruction division, MutableList<Value> operands) {
        Value divisor = division.operand(1);
        boolean isDivergent = work.strides().isDivergent(division.block());
        if ((active.isEmpty() && !isDivergent)
                || (divisor instanceof Constant.Int number && number.value() != 0 && number.value() != -1)) {
            return;
        }
        Value none = Numbers.of(new Type.Vector(lanes, Type.I1), 0);
        Value runs = isDivergent ? whereActive(flow.mask(division.block()), none) : active.orElseThrow();
        int changed = isUniform(divisor) && !isDivergent ? 0 : 1;
        operands.set(
                changed,
                ir().select(
                                runs,
                                operands.get(changed),
                                Numbers.of(operands.get(changed).type(), 1)));
    }

    private ListIterable<Value> load(Strip strip) {
        OptionalInt period = setup.outside().period(strip);
        return period.isPresent()
                ? access(strip).loadRepeating(period.getAsInt())
                : access(strip).load();
    }

    private StripAccess access(Strip strip) {
        Reference leader = strip.leader();
        // A load's own address may be poison where it would not have run.
        Reference sure = work.voucher(leader).orElse(leader);
        Value pointer = work.copies() == 1
                ? ir().offset(value(sure.pointer()), sure.offset() - leader.offset())
                : ir().offset(setup.entry().first().value(leader.pointer()), ir().mul(index, strip.stride()));
        Optional<Value> condition =
                strip.isConditional() ? Optional.of(flow.mask(leader.access().block())) : Optional.empty();
        HvxOps hvx = new HvxOps(ir().onBehalfOf(leader.access()), work.target());
        return new StripAccess(
                strip,
                this,
                hvx,
                hvx.flat(pointer),
                count,
                condition,
                work.nest().hasLastingScopes());
    }

    /** Needs no constant in memory, as a comparison with 0, 1, 2 and so on would. */
    private Value firstLanes(Value number) {
        HvxOps hvx = new HvxOps(ir(), work.target());
        int width = Math.max(1, Math.min(Integer.BYTES, hvx.vectorBytes() / Shapes.ceilingPowerOfTwo(lanes)));
        ListIterable<Value> registers =
                Shapes.listOf(HvxOps.registerCount(lanes * width, hvx.vectorBytes()), register -> {
                    int before = register * hvx.vectorBytes();
                    return hvx.toBytes(
                            EdgeAccess.bytesBelow(
                                    ir().add(ir().mul(number, width), -before),
                                    1 - before,
                                    lanes * width - before,
                                    hvx),
                            1);
                });
        Value spread = hvx.join(registers, new Type.Vector(lanes, new Type.Int(Byte.SIZE * width)));
        return ir().compare(Comparison.SGT, spread, 0);
    }
}
