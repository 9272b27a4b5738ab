package hvx.prove.path;

import hvx.core.analysis.Effect;
import hvx.core.emit.Fences;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess;
import hvx.prove.meaning.IrMeanings;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.list.MutableList;

/** Runs the instructions of the IR that touch memory, or that only say something. */
final class IrAccesses {
    /** A whole vector's stated alignment of this or less is not trusted. */
    private static final int UNTRUSTED_ALIGNMENT = 4;

    private final IrSide side;
    private final Map<Instruction, BitVector> variables = new HashMap<>();
    private long stackBytes;

    IrAccesses(IrSide side) {
        this.side = side;
    }

    /** Returns whether the instruction is one of these. */
    boolean run(PathState state, Instruction instruction) {
        BitVector always = side.call().all.truth(true);
        Effect effect = Effect.of(instruction);
        if (instruction.is(Opcode.ALLOCA)) {
            side.define(
                    state, instruction, List.of(LaneRow.of(variables.computeIfAbsent(instruction, this::allocate))));
        } else if (instruction.calls(Intrinsic.ASSUME)) {
            assume(state, instruction);
        } else if (Fences.isFence(instruction)) {
            if (instruction.operandCount() > 1) {
                side.define(state, instruction, List.of(side.row(state, instruction.operand(0))));
            }
        } else if (effect == Effect.ANNOTATION
                || effect == Effect.PREFETCH
                || instruction.has(IntrinsicTrait.LIFETIME)) {
            return true;
        } else if (!effect.touchesMemory() || instruction.has(IntrinsicTrait.IDENTITY)) {
            return false;
        } else if (effect == Effect.BARRIER) {
            throw IrMeanings.unknown(instruction);
        } else if (instruction.is(Opcode.LOAD)) {
            LaneRow bytes = state.load(access(state, instruction, 0, instruction.type(), true));
            side.define(state, instruction, List.of(fromBytes(bytes, instruction.type())));
        } else if (instruction.is(Opcode.STORE)) {
            state.store(
                    access(state, instruction, 1, instruction.accessedType(), true),
                    toBytes(state.namedForStoring(side.row(state, instruction.operand(0)))),
                    always);
        } else if (instruction.has(IntrinsicTrait.BULK)) {
            bulk(state, instruction);
        } else if (instruction.calls(Intrinsic.MASKED_LOAD) || instruction.calls(Intrinsic.MASKED_STORE)) {
            masked(state, instruction);
        } else {
            block(state, instruction);
        }
        return true;
    }

    private BitVector allocate(Instruction alloca) {
        Detail.Allocation allocation = alloca.detail(Detail.Allocation.class);
        if (!alloca.operands().allSatisfy(Constant.Int.class::isInstance)
                || !alloca.block().equals(alloca.block().function().entry())) {
            throw IrMeanings.unknown(alloca);
        }
        long count = alloca.operandCount() == 0 ? 1 : ((Constant.Int) alloca.operand(0)).value();
        int alignment = Math.max(allocation.alignment(), Layout.alignment(allocation.allocated()));
        long below = stackBytes + count * Layout.allocationSize(allocation.allocated());
        stackBytes = below + alignment;
        BitVector unaligned = side.call().stackPointer.plus(-below);
        return unaligned.and(unaligned.of(-alignment));
    }

    private void assume(PathState state, Instruction call) {
        String otherwise = IrSide.where(call) + " assumes what is false";
        LaneRow truth = side.row(state, call.operand(0));
        state.require(truth.value().and(truth.poison().not()), otherwise);
        int first = 1;
        for (Detail.Bundle bundle : call.detail(Detail.Call.class).bundles()) {
            if (bundle.tag().equals("align")
                    && bundle.operandCount() == 2
                    && call.operand(first + 1) instanceof Constant.Int alignment) {
                state.require(
                        Attribution.isAligned(
                                side.row(state, call.operand(first)).value(), alignment.value()),
                        otherwise);
            } else if (!side.isInput()) {
                throw IrMeanings.unknown(call);
            }
            first += bundle.operandCount();
        }
    }

    private Happening.Access access(PathState state, Instruction instruction, int pointer, Type type, boolean isWhole) {
        if (Type.isAggregate(type)) {
            throw IrMeanings.unknown(instruction);
        }
        Formulas all = side.call().all;
        Happening.Access access =
                access(state, instruction, pointer, all.word(Layout.storeSize(type)), all.truth(true), isWhole);
        int alignment = instruction.detail() instanceof Detail.Memory memory ? memory.alignment() : 1;
        if (Layout.storeSize(type) < side.call().target.vectorBytes() || alignment > UNTRUSTED_ALIGNMENT) {
            state.require(Attribution.isAligned(access.address(), alignment), access.where() + " is misaligned");
        }
        return access;
    }

    private Happening.Access access(
            PathState state, Instruction instruction, int pointer, BitVector size, BitVector happens, boolean isWhole) {
        LaneRow address = side.row(state, instruction.operand(pointer));
        String where = IrSide.where(instruction);
        state.require(happens.implies(address.poison().not()), where + " has an address that is poison");
        return side.access(
                side.spaceOf(instruction.operand(pointer), address.value()),
                address.value(),
                size,
                happens,
                isWhole,
                where);
    }

    private static LaneRow fromBytes(LaneRow bytes, Type type) {
        int bits = (int) Layout.bits(type);
        return (bits % Byte.SIZE == 0 ? bytes : bytes.as(1).window(0, bits)).as(Shapes.bits(type));
    }

    private static LaneRow toBytes(LaneRow row) {
        int padding = -row.bits() & (Byte.SIZE - 1);
        return (padding == 0 ? row : row.whole().with(row.whole().value().resized(row.bits() + padding))).as(Byte.SIZE);
    }

    private void bulk(PathState state, Instruction call) {
        LaneRow length = side.row(state, call.operand(2));
        state.require(length.poison().not(), IrSide.where(call) + " has a length that is poison");
        BitVector size = length.value().resized(Integer.SIZE);
        BitVector happens = size.equalTo(0).not();
        Happening.Access to = access(state, call, 0, size, happens, true);
        if (call.operand(1).type() instanceof Type.Pointer) {
            Happening.Access from = access(state, call, 1, size, happens, true);
            if (!call.calls(Intrinsic.MEMMOVE) && from.space().equals(to.space())) {
                state.require(
                        to.address()
                                .equalTo(from.address())
                                .or(to.meets(from.address(), size).not()),
                        to.where() + " copies between ranges that overlap");
            }
            state.copy(to, from);
        } else {
            state.store(to, side.row(state, call.operand(1)), happens);
        }
    }

    /** The mask comes last in a store, and before the other lanes in a load. */
    private void masked(PathState state, Instruction call) {
        boolean isLoad = call.calls(Intrinsic.MASKED_LOAD);
        MutableList<Value> arguments = call.arguments();
        LaneRow mask = side.row(state, arguments.get(arguments.size() - (isLoad ? 2 : 1)));
        LaneRow value = side.row(state, isLoad ? arguments.getLast() : arguments.getFirst());
        Type type = isLoad ? call.type() : arguments.getFirst().type();
        if (value.width() % Byte.SIZE != 0) {
            throw IrMeanings.unknown(call);
        }
        state.require(mask.poison().not(), IrSide.where(call) + " has a mask that is poison");
        Happening.Access access =
                access(state, call, isLoad ? 0 : 1, type, mask.value().isAllOnes());
        if (isLoad) {
            side.define(state, call, List.of(fromBytes(state.load(access), type).orElse(mask.value(), value)));
        } else {
            state.store(
                    access,
                    toBytes(value),
                    toBytes(mask.with(mask.value().resized(value.width(), true)))
                            .value()
                            .bit(0));
        }
    }

    /** One of Hexagon's intrinsics that load or store a vector under a condition or a mask. */
    private void block(PathState state, Instruction call) {
        Form form = call.hexagonOp()
                .flatMap(HexagonOp::findForm)
                .filter(found -> found.unit().isVector())
                .orElse(null);
        MemoryAccess memory = form == null ? null : form.memory().orElse(null);
        Guard guard = form == null ? null : form.guard().orElse(null);
        if (memory == null
                || guard == null
                || memory.address().mode() != MemoryAccess.Mode.OFFSET
                || (guard instanceof Guard.Predicate && !Numbers.is(call.operand(2), 0))) {
            throw IrMeanings.unknown(call);
        }
        LaneRow tested = side.row(state, call.operand(0));
        state.require(tested.poison().not(), IrSide.where(call) + " has a condition that is poison");
        BitVector enabled = guard.negated() ? tested.value().not() : tested.value();
        BitVector always = enabled.of(1);
        BitVector size = side.call().all.word(side.call().target.vectorBytes());
        Happening.Access named = access(
                state, call, 1, size, guard instanceof Guard.Mask ? always : enabled, !(guard instanceof Guard.Mask));
        BitVector address = memory.element() == MemoryAccess.Element.VECTOR
                ? named.address().and(size.negated())
                : named.address();
        Happening.Access access =
                side.access(named.space(), address, size, named.happens(), named.isWhole(), named.where());
        if (memory.direction() == MemoryAccess.Direction.LOAD) {
            side.define(
                    state,
                    call,
                    List.of(fromBytes(state.load(access), call.type())
                            .orElse(enabled, side.anything(state, call.type(), call))));
        } else {
            state.store(
                    access,
                    toBytes(side.row(state, call.arguments().getLast())),
                    guard instanceof Guard.Mask ? enabled : always);
        }
    }
}
