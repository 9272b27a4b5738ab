package hvx.align.loop;

import hvx.align.address.Access;
import hvx.core.analysis.Effect;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Intrinsic;
import hvx.core.isa.Intrinsics;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.SetIterable;

/**
 * Finds the phases in which a loop may compute. A shifted one needs a body that only stores, lane-wise functions of its
 * loads, and that is harmless on the foreign bytes at the edges. Each value then stands for an equal share of an
 * iteration, so one count of lanes, the smallest of any operation, says how finely the work can be cut.
 */
public final class PhaseFinder {
    private static final Pattern SPLAT = Pattern.compile("llvm\\.hexagon\\.V6\\.(?:lvsplat([bhw])|vd0)(?:\\.128B)?");

    private final CountedLoop loop;
    private final int vectorBytes;
    private final SetIterable<Instruction> loads;
    private final MutableSet<Value> visited = Sets.mutable.empty();
    private final MutableSet<Value> invariants = Sets.mutable.empty();
    private int lanes;

    private PhaseFinder(CountedLoop loop, Body body) {
        this.loop = loop;
        this.vectorBytes = body.streams().getFirst().vectorBytes();
        this.lanes = body.streams().collectInt(Stream::stride).min();
        this.loads = body.streams()
                .reject(Stream::isStore)
                .flatCollect(Stream::members)
                .collect(Access::instruction)
                .toSet();
    }

    /** The natural phase, then those of stores, then those of loads. */
    public static MutableList<Phase> find(CountedLoop loop, Body body) {
        MutableList<Phase> phases = Lists.mutable.of(Phase.NATURAL);
        MutableList<Stream> stores = body.streams().select(Stream::isStore).toList();
        PhaseFinder finder = new PhaseFinder(loop, body);
        if (body.onlyStores()
                && stores.notEmpty()
                && body.streams().allSatisfy(stream -> isSteady(stream, stores.getFirst()))
                && stores.flatCollect(store -> store.leader().dataOperands()).allSatisfy(finder::isOrderedLanes)) {
            finder.addShifted(stores.toList().withAll(body.streams().reject(Stream::isStore)), stores, phases);
        }
        return phases;
    }

    /** Whether each member is the whole of its stream's share of an iteration. */
    private static boolean isSteady(Stream stream, Stream other) {
        return Integer.signum(stream.step()) == Integer.signum(other.step())
                && Integer.bitCount(stream.stride()) == 1
                && stream.members().allSatisfy(member -> member.size() == stream.stride());
    }

    private void addShifted(MutableList<Stream> anchors, MutableList<Stream> stores, MutableList<Phase> phases) {
        MutableSet<Value> rotated = invariants.reject(value -> repetitions(value) >= lanes);
        if (Integer.bitCount(lanes) != 1 || !rotated.allSatisfy(this::isRegister)) {
            return;
        }
        for (Stream anchor : anchors) {
            int granule = anchor.stride() / lanes;
            // A store that moved by more than a register would have more than two edge blocks at each end.
            if (granule < vectorBytes
                    && anchor.lowBits().alignment() < vectorBytes
                    && stores.allSatisfy(store -> store.stride() <= anchor.stride())) {
                phases.add(new Phase(anchor, granule, rotated.toImmutable()));
            }
        }
    }

    /** Whether the value is lane-wise, with its lanes in the order of memory, which HVX's pairs are not. */
    private boolean isOrderedLanes(Value value) {
        return isLaneWise(value) && !isHvxPair(value);
    }

    private boolean isLaneWise(Value value) {
        if (loop.isInvariant(value)) {
            if (value.type() instanceof Type.Vector) {
                invariants.add(value);
            }
            return true;
        }
        Instruction instruction = (Instruction) value;
        if (loads.contains(instruction) || !visited.add(instruction)) {
            return true;
        } else if (!(value.type() instanceof Type.Vector type) || !Effect.isSpeculatable(instruction)) {
            return false;
        } else if (isHexagon(instruction)) {
            return isLaneWiseIntrinsic(instruction);
        } else if (instruction.is(Opcode.BITCAST)) {
            return !holdsBits(type)
                    && !holdsBits(instruction.operand(0).type())
                    && isOrderedVector(instruction.operand(0));
        } else {
            lanes = Math.min(lanes, Integer.bitCount(type.lanes()) == 1 ? type.lanes() : 0);
            return isLaneWiseOperation(instruction) && instruction.operands().allSatisfy(this::isOrderedLanes);
        }
    }

    private boolean isOrderedVector(Value value) {
        return value.type() instanceof Type.Vector && isOrderedLanes(value);
    }

    private static boolean isLaneWiseOperation(Instruction instruction) {
        return switch (instruction.opcode()) {
            case FNEG, ICMP, FCMP, SELECT -> true;
            case CALL -> GenericIntrinsics.isLaneWise(instruction);
            default -> instruction.opcode().kind() != Opcode.Kind.PURE;
        };
    }

    private boolean isLaneWiseIntrinsic(Instruction call) {
        int laneBytes =
                Intrinsics.find(call.calleeName()).map(Intrinsic::laneBytes).orElse(0);
        lanes = Math.min(lanes, laneBytes == 0 ? 0 : vectorBytes / laneBytes);
        return laneBytes > 0
                && call.operands()
                        .allSatisfy(operand -> isLaneWise(operand)
                                && (!isWide(operand) || isHvxPair(operand) || loop.isInvariant(operand)));
    }

    private boolean isHvxPair(Value value) {
        return isWide(value) && !loop.isInvariant(value) && isHexagon((Instruction) value);
    }

    private boolean isWide(Value value) {
        return value.type() instanceof Type.Vector && Layout.storeSize(value.type()) > vectorBytes;
    }

    private boolean isRegister(Value value) {
        return !holdsBits(value.type()) && Layout.storeSize(value.type()) == vectorBytes;
    }

    /** How often an invariant vector repeats itself, as far as can be seen; a pair counts for one of its halves. */
    private int repetitions(Value value) {
        Type.Vector type = (Type.Vector) value.type();
        int halves = isWide(value) && type.element().equals(Type.I32) && usedByHexagon(value) ? 2 : 1;
        if (value instanceof Constant.Zero || value instanceof Constant.Undef || value instanceof Constant.Poison) {
            return Integer.MAX_VALUE;
        } else if (value instanceof Constant.Splat) {
            return type.lanes() / halves;
        } else if (value instanceof Instruction instruction) {
            Matcher splat = SPLAT.matcher(instruction.calleeName());
            if (splat.matches()) {
                return splat.group(1) == null ? vectorBytes : vectorBytes >> "bhw".indexOf(splat.group(1));
            } else if (instruction.detail() instanceof Detail.Indices mask && instruction.is(Opcode.SHUFFLEVECTOR)) {
                return mask.values().distinct().size() == 1 ? type.lanes() / halves : 1;
            }
        }
        return 1;
    }

    private boolean usedByHexagon(Value value) {
        return visited.selectInstancesOf(Instruction.class)
                .anySatisfy(user -> isHexagon(user) && user.operands().contains(value));
    }

    private static boolean isHexagon(Instruction instruction) {
        return instruction.calleeName().startsWith("llvm.hexagon.");
    }

    private static boolean holdsBits(Type type) {
        return Layout.bits(Type.scalarOf(type)) % Byte.SIZE != 0;
    }
}
