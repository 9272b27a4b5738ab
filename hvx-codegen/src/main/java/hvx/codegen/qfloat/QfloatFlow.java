package hvx.codegen.qfloat;

import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Layout;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** The ways by which the lanes of registers and pairs get, unchanged, from one value of a function to another. */
record QfloatFlow(Function function, int vectorBytes) {
    /** Their second vector says where the bytes of the first go. */
    private static final Set<HexagonOp> NETWORKS = Set.of(HexagonOp.V6_vdelta, HexagonOp.V6_vrdelta);

    private static final Set<HexagonOp> LOOKUPS = Set.of(HexagonOp.V6_vlutvvb, HexagonOp.V6_vlutvvb_oracc);

    /** Whether it keeps hidden bits, unless the allocator makes an instruction of it. */
    boolean isCopy(Instruction instruction) {
        boolean copies =
                switch (instruction.opcode()) {
                    case PHI, FREEZE, BITCAST -> true;
                    case SELECT -> !(instruction.operand(0).type() instanceof Type.Vector);
                    default -> instruction.has(Property.COPIES);
                };
        return copies && moves(instruction);
    }

    /** Whether it is a copy or a permute. */
    boolean moves(Instruction instruction) {
        boolean moves =
                switch (instruction.opcode()) {
                    case PHI, FREEZE, BITCAST, SELECT, SHUFFLEVECTOR ->
                        isRegisters(instruction.operand(instruction.is(Opcode.SELECT) ? 1 : 0));
                    default -> instruction.has(Property.MOVES_BYTES) && !instruction.callsAny(LOOKUPS);
                };
        return moves && isRegisters(instruction);
    }

    /** Whether the lanes of this operand end up in the result, or in memory. */
    boolean carries(Instruction instruction, int operand) {
        return (moves(instruction) || instruction.is(Opcode.STORE))
                && isRegisters(instruction.operand(operand))
                && !(operand == 1 && instruction.callsAny(NETWORKS));
    }

    /** What may have hidden bits of this format, before any move. */
    MutableList<Local> sources(QfloatFormat format) {
        return Lists.mutable
                .<Local>withAll(function.arguments())
                .withAll(function.instructions().select(each -> QfloatFormat.ofResult(each)
                        .map(format::equals)
                        .orElseGet(() -> each.has(Property.SETS_HIDDEN_BITS)
                                || (each.is(Opcode.CALL) && !each.callsIntrinsic()))))
                .select(this::isRegisters);
    }

    /** These values, and all that they reach through moves and local variables. */
    Set<Local> reach(Iterable<? extends Local> starts, Predicate<Instruction> through) {
        Set<Local> reached = new HashSet<>();
        Deque<Local> pending = new ArrayDeque<>(Lists.mutable.withAll(starts));
        while (!pending.isEmpty()) {
            Local value = pending.remove();
            if (reached.add(value)) {
                value.users().select(through::test).each(user -> pending.addAll(receivers(user, value)));
            }
        }
        return reached;
    }

    private List<Instruction> receivers(Instruction user, Value value) {
        if (!carries(user, user.operands().indexOf(value))) {
            return List.of();
        }
        return user.is(Opcode.STORE)
                ? accesses(user.operand(1)).orElseGet(Lists.mutable::empty).select(each -> each.is(Opcode.LOAD))
                : List.of(user);
    }

    /** All that uses the local variable at this address, if that only loads, stores and clears whole registers. */
    Optional<MutableList<Instruction>> accesses(Value address) {
        if (!(address instanceof Instruction made)) {
            return Optional.empty();
        } else if (made.is(Opcode.GETELEMENTPTR)) {
            return accesses(made.operand(0));
        }
        MutableList<Instruction> found = Lists.mutable.empty();
        return made.is(Opcode.ALLOCA) && collectAccesses(made, found) ? Optional.of(found) : Optional.empty();
    }

    private boolean collectAccesses(Instruction address, MutableList<Instruction> found) {
        return address.users().allSatisfy(user -> switch (user.opcode()) {
            case GETELEMENTPTR -> collectAccesses(user, found);
            case LOAD -> isRegisters(user) && found.add(user);
            case STORE -> isRegisters(user.operand(0)) && found.add(user);
            default ->
                (user.calls(Intrinsic.LIFETIME_START)
                                || user.calls(Intrinsic.LIFETIME_END)
                                || (user.calls(Intrinsic.MEMSET) && isZero(user.operand(1))))
                        && found.add(user);
        });
    }

    /** Zeros and undefined lanes serve in either format. */
    static boolean isZero(Value value) {
        return value instanceof Constant.Zero
                || value.isUndefined()
                || (value instanceof Constant.Int number && number.value() == 0)
                || (value instanceof Instruction made
                        && (made.calls(HexagonOp.V6_vd0)
                                || made.calls(HexagonOp.V6_vdd0)
                                || (made.calls(HexagonOp.V6_lvsplatw) && isZero(made.operand(0)))));
    }

    private boolean isRegisters(Value value) {
        if (!(value.type() instanceof Type.Vector type)
                || Type.scalarOf(type).equals(Type.I1)
                || Type.scalarOf(type) instanceof Type.Pointer) {
            return false;
        }
        return Layout.bits(type) == (long) Byte.SIZE * vectorBytes
                || Layout.bits(type) == (long) Short.SIZE * vectorBytes;
    }
}
