package hvx.align.loop;

import hvx.align.address.Access;
import hvx.core.analysis.Effect;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.SetIterable;
import org.eclipse.collections.impl.list.Interval;
import org.eclipse.collections.impl.list.primitive.IntInterval;

/**
 * Checks that values are lane-wise functions of a loop's loads, and harmless on foreign bytes. It follows <i>rows</i>:
 * values that, end to end, cover one iteration. Packing joins two neighbours of a row, and zipping splits one. A
 * reversal turns a row around, so below it streams must walk the other way.
 */
final class LaneWiseCheck {
    /** An invariant vector, how many times it stands in a row, and whether that row is turned around. */
    record Repeated(Value value, int times, boolean isMirrored) {}

    private record Visit(ListIterable<Value> row, int direction) {}

    private record Member(Stream stream, Access access) {}

    private final CountedLoop loop;
    private final int vectorBytes;
    private final MutableMap<Value, Member> loads = Maps.mutable.empty();
    private final MutableSet<Visit> visited = Sets.mutable.empty();
    private final MutableSet<Repeated> invariants = Sets.mutable.empty();
    private final MutableObjectIntMap<Instruction> inRegions = ObjectIntMaps.mutable.empty();
    private final int storeDirection;
    private int lanes;

    /** The sign that the step of a load in the present row must have. */
    private int direction;

    LaneWiseCheck(CountedLoop loop, Body body, int storeDirection) {
        this.loop = loop;
        this.vectorBytes = body.streams().getFirst().vectorBytes();
        this.storeDirection = storeDirection;
        this.direction = storeDirection;
        this.lanes = body.streams().collectInt(Stream::stride).min();
        for (Stream stream : body.streams().reject(Stream::isStore)) {
            stream.members().each(access -> loads.put(access.instruction(), new Member(stream, access)));
        }
    }

    /** Into how many equal shares the rows seen so far can all be cut. */
    int lanes() {
        return lanes;
    }

    SetIterable<Repeated> invariants() {
        return invariants;
    }

    boolean isReadByHvx(Value value) {
        return visited.flatCollect(visit -> visit.row().collect(Instruction.class::cast))
                .anySatisfy(user -> user.callsHvx() && user.operands().contains(value));
    }

    /** Whether what the stream stores, masks included, is lane-wise. */
    boolean accepts(Stream stores) {
        MutableList<Access> members = stores.members().toSortedListBy(Access::offset);
        return Integer.signum(stores.step()) == storeDirection
                && members.allSatisfy(each -> each.size() == stores.leader().size()
                        && each.isMasked() == stores.leader().isMasked())
                && columns(members.collect(Access::dataOperands)).allSatisfy(this::isOrdered);
    }

    /** Whether the row is lane-wise, with its lanes in the order of memory, which most of HVX's pairs are not. */
    private boolean isOrdered(ListIterable<Value> row) {
        return isLaneWise(row) && !isEvenAndOdd(row.getFirst());
    }

    private boolean isLaneWise(ListIterable<Value> row) {
        Value first = row.getFirst();
        if (row.anySatisfy(loop::isInvariant)) {
            if (first.type() instanceof Type.Vector) {
                invariants.add(new Repeated(first, row.size(), direction != storeDirection));
            }
            return row.allSatisfy(first::equals);
        } else if (loads.containsKey(first)) {
            return areNeighbours(row);
        } else if (!visited.add(new Visit(row, direction))) {
            return true;
        }
        ListIterable<Instruction> steps = row.collect(Instruction.class::cast);
        if (areHalves(steps)) {
            return isOrdered(everyOther(steps, 0).collect(half -> half.operand(0)));
        } else if (steps.allSatisfy(
                step -> lanesFrom(step) == 0 && Shapes.lanes(step) == 2 * Shapes.lanes(step.operand(0)))) {
            return isOrdered(steps.flatCollect(Instruction::operands));
        } else if (areSlices(steps)) {
            return isOrdered(steps.collect(slice -> slice.operand(0)).distinct());
        } else if (steps.allSatisfy(step -> reversedLanes(step) > 0
                && isSameOperation(steps.getFirst(), step)
                && reversedLanes(step) == reversedLanes(steps.getFirst()))) {
            return isOrderedInMirror(steps);
        }
        return first.type() instanceof Type.Vector
                && steps.allSatisfy(step -> (step.is(Opcode.FREEZE) || Effect.isSpeculatable(step))
                        && isSameOperation(steps.getFirst(), step))
                && operandsAreLaneWise(steps);
    }

    private boolean isOneInvariant(ListIterable<Value> row) {
        return loop.isInvariant(row.getFirst()) && row.allSatisfy(row.getFirst()::equals);
    }

    private boolean isOrderedInMirror(ListIterable<Instruction> reversals) {
        cutInto(reversals.size() * reversedLanes(reversals.getFirst()));
        direction = -direction;
        boolean isOrdered = isOrdered(reversals.toReversed().collect(reversal -> reversal.operand(0)));
        direction = -direction;
        return isOrdered;
    }

    /** How many lanes of its first operand the instruction reverses; zero if it does anything else. */
    private int reversedLanes(Instruction step) {
        if (step.is(Opcode.SHUFFLEVECTOR)) {
            int count = ((Type.Vector) step.operand(0).type()).lanes();
            return step.detail(Detail.Indices.class).values().equals(IntInterval.fromToBy(count - 1, 0, -1))
                    ? count
                    : 0;
        }
        // A network whose control is the same in each byte flips those bits of every position.
        if ((step.calls(HexagonOp.V6_vdelta) || step.calls(HexagonOp.V6_vrdelta))
                && step.operand(1) instanceof Instruction splat
                && splat.calls(HexagonOp.V6_lvsplatw)
                && splat.operand(0) instanceof Constant.Int word) {
            int laneBytes = vectorBytes - (int) (word.value() & 0xff);
            boolean reverses = laneBytes > 0
                    && laneBytes < vectorBytes
                    && Integer.bitCount(laneBytes) == 1
                    && word.unsigned() == (word.value() & 0xff) * 0x01010101;
            return reverses ? vectorBytes / laneBytes : 0;
        }
        return 0;
    }

    private boolean areNeighbours(ListIterable<Value> row) {
        if (!row.allSatisfy(loads::containsKey)) {
            return false;
        }
        ListIterable<Member> members = row.collect(loads::get);
        Member first = members.getFirst();
        int size = first.access().size();
        return direction * size * row.size() == first.stream().step()
                && members.collectWithIndex((member, index) -> member.stream().equals(first.stream())
                                && member.access().size() == size
                                && member.access().offset() == first.access().offset() + index * size)
                        .allSatisfy(Boolean::booleanValue);
    }

    private static boolean areHalves(ListIterable<Instruction> row) {
        return everyOther(row, 0)
                .corresponds(
                        everyOther(row, 1),
                        (low, high) -> low.calls(HexagonOp.V6_lo)
                                && high.calls(HexagonOp.V6_hi)
                                && low.operand(0).equals(high.operand(0)));
    }

    /** Whether they cut longer vectors into equal pieces, each whole and in turn. */
    private static boolean areSlices(ListIterable<Instruction> row) {
        if (lanesFrom(row.getFirst()) != 0) {
            return false;
        }
        int lanes = Shapes.lanes(row.getFirst());
        int pieces = Shapes.lanes(row.getFirst().operand(0)) / lanes;
        return pieces > 1
                && row.size()
                        == pieces
                                * row.collect(slice -> slice.operand(0))
                                        .distinct()
                                        .size()
                && row.collectWithIndex((slice, index) -> lanesFrom(slice) == index % pieces * lanes
                                && Shapes.lanes(slice) == lanes
                                && Shapes.lanes(slice.operand(0)) == pieces * lanes
                                && slice.operand(0)
                                        .equals(row.get(index - index % pieces).operand(0)))
                        .allSatisfy(Boolean::booleanValue);
    }

    /** The first lane of a shuffle that takes consecutive ones; negative for anything else. */
    static int lanesFrom(Instruction step) {
        if (!step.is(Opcode.SHUFFLEVECTOR)) {
            return -1;
        }
        IntList picked = step.detail(Detail.Indices.class).values();
        return picked.equals(IntInterval.fromTo(picked.getFirst(), picked.getFirst() + picked.size() - 1))
                ? picked.getFirst()
                : -1;
    }

    private boolean operandsAreLaneWise(ListIterable<Instruction> row) {
        Instruction first = row.getFirst();
        ListIterable<ListIterable<Value>> operands = columns(row.collect(Instruction::operands));
        if (first.callsHvx()) {
            return intrinsicIsLaneWise(row, operands);
        } else if (first.is(Opcode.BITCAST)) {
            return holdsBytes(first.type()) && holdsBytes(first.operand(0).type()) && isOrdered(operands.getOnly());
        }
        cutInto(row.size() * ((Type.Vector) first.type()).lanes());
        boolean isLaneWise =
                switch (first.opcode()) {
                    case FNEG, ICMP, FCMP, SELECT, FREEZE -> true;
                    case CALL -> first.has(IntrinsicTrait.PURE) && first.has(IntrinsicTrait.LANE_WISE);
                    default -> first.opcode().kind() != Opcode.Kind.PURE;
                };
        return isLaneWise && operands.allSatisfy(this::isOrdered);
    }

    private boolean intrinsicIsLaneWise(ListIterable<Instruction> row, ListIterable<ListIterable<Value>> operands) {
        if (HvxLanes.looksUpBytes(row.getFirst())) {
            // The table is read whole, so it must not be rotated.
            int table = row.getFirst().arguments().size() - 2;
            cutInto(row.size() * vectorBytes);
            return isOneInvariant(operands.get(table))
                    && isOneInvariant(operands.get(table + 1))
                    && operands.take(table).allSatisfy(this::isLaneWise);
        }
        IntList elements = row.collectInt(this::elementBytes);
        if (elements.contains(0)) {
            return false;
        }
        cutInto(row.size() * vectorBytes / elements.max());
        if (packs(row.getFirst())) {
            return isOrdered(row.flatCollect(step -> Lists.fixedSize.of(step.operand(1), step.operand(0))))
                    && operands.drop(2).allSatisfy(this::isLaneWise);
        }
        // An even-odd region has seen to it that its invariants need no rotation.
        boolean isInRegion = row.allSatisfy(inRegions::containsKey);
        return operands.reject(column -> isInRegion && isOneInvariant(column))
                .allSatisfy(column -> isLaneWise(column)
                        && (!isWide(column.getFirst())
                                || isEvenAndOdd(column.getFirst())
                                || loop.isInvariant(column.getFirst())));
    }

    /** The bytes of a register that the call treats as one element, itself or as part of a {@link EvenOddRegion}. */
    private int elementBytes(Instruction call) {
        int laneBytes = HvxLanes.laneBytes(call, vectorBytes);
        if (!inRegions.containsKey(call) && laneBytes > 1) {
            EvenOddRegion.endingAt(call, laneBytes, loop, vectorBytes).each(each -> inRegions.put(each, laneBytes / 2));
        }
        return inRegions.getIfAbsent(call, laneBytes);
    }

    private static boolean packs(Instruction call) {
        return call.has(Property.PACKS) || call.calls(HexagonOp.V6_vdealvdd);
    }

    private boolean isEvenAndOdd(Value value) {
        if (!isWide(value) || loop.isInvariant(value)) {
            return false;
        }
        Instruction maker = (Instruction) value;
        return maker.callsHvx() && !maker.calls(HexagonOp.V6_vshuffvdd) && !maker.has(Property.UNPACKS);
    }

    private void cutInto(int shares) {
        lanes = Math.min(lanes, Integer.bitCount(shares) == 1 ? shares : 0);
    }

    private boolean isWide(Value value) {
        return value.type() instanceof Type.Vector && Layout.storeSize(value.type()) > vectorBytes;
    }

    static boolean holdsBytes(Type type) {
        return type instanceof Type.Vector vector && Layout.bits(vector.element()) % Byte.SIZE == 0;
    }

    private static boolean isSameOperation(Instruction one, Instruction other) {
        return one.opcode() == other.opcode()
                && one.type().equals(other.type())
                && one.detail().equals(other.detail())
                && one.operands().corresponds(other.operands(), (left, right) -> left.type()
                        .equals(right.type()));
    }

    private static ListIterable<Instruction> everyOther(ListIterable<Instruction> row, int start) {
        return row.selectWithIndex((each, index) -> index % 2 == start, Lists.mutable.empty());
    }

    private static ListIterable<ListIterable<Value>> columns(ListIterable<? extends ListIterable<Value>> lines) {
        return Interval.zeroTo(lines.getFirst().size() - 1)
                .<ListIterable<Value>>collect(index -> lines.collect(line -> line.get(index)))
                .toList();
    }
}
