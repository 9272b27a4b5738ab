package hvx.sim.interpreter.access;

import hvx.core.ir.Detail;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.sim.interpreter.state.AccessSite;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.state.AliasLedger;
import hvx.sim.interpreter.state.Execution;
import hvx.sim.interpreter.state.RunRules;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.memory.AccessType;
import org.jspecify.annotations.Nullable;

/** One instruction's way to memory through one pointer. It holds each access to the rules, then passes it on. */
public final class MemoryPort {

    private final Execution execution;
    private final AccessSite site;
    private final AliasLedger.@Nullable Account account;
    private final Cell origin;
    private final boolean hasHiddenBits;
    /** The size of the variable that the pointer is based on, or -1. */
    private final long extent;

    MemoryPort(Activation frame, AccessSite site, Value pointer) {
        Value base = frame.origins.of(pointer);
        this.execution = frame.execution;
        this.site = site;
        this.hasHiddenBits = frame.hasHiddenBits;
        this.account = frame.aliases.account(site.instruction(), base).orElse(null);
        this.origin = frame.cell(base);
        this.extent = extentOf(base);
    }

    /** The alignment that an access of this type may rely on. */
    static int promisedAlignment(Type type, int stated, int vectorBytes) {
        return isWholeVector(type, vectorBytes) && stated <= Layout.UNTRUSTED_ALIGNMENT ? 1 : stated;
    }

    static AccessType kind(Type type, int stated, int vectorBytes, boolean stores) {
        if (!isWholeVector(type, vectorBytes)) {
            return stores ? AccessType.STORE : AccessType.LOAD;
        } else if (stated >= vectorBytes) {
            return stores ? AccessType.VECTOR_STORE : AccessType.VECTOR_LOAD;
        }
        return stores ? AccessType.UNALIGNED_STORE : AccessType.UNALIGNED_LOAD;
    }

    public static void requireAligned(int address, int alignment) {
        if ((address & (alignment - 1)) != 0) {
            throw Halt.undefined("the address 0x%08x lacks the stated alignment of %d".formatted(address, alignment));
        }
    }

    void touch(int address, int size) {
        execution.environment().touch(site, address, size);
    }

    /** Reads into the contents or writes from them, as the site does. */
    void transfer(int address, MarkedBytes contents, int offset, int size) {
        boolean stores = site.kind().isStore();
        if (execution.rules().strict()) {
            requireInside(address, size);
            if (account != null) {
                account.enter(address, size, stores);
            }
        }
        if (stores) {
            dropHiddenBits(address, contents, offset, size);
        }
        execution.transfer(site, address, contents, offset, size);
    }

    /** Transfers the lanes whose word of the mask is {@code wanted}, neighbours together. */
    void transferLanes(int address, MarkedBytes contents, long[] mask, long wanted) {
        int laneBytes = contents.size() / mask.length;
        int start = 0;
        for (int lane = 0; lane <= mask.length; lane++) {
            if (lane == mask.length || mask[lane] != wanted) {
                if (start < lane) {
                    transfer(address + start * laneBytes, contents, start * laneBytes, (lane - start) * laneBytes);
                }
                start = lane + 1;
            }
        }
    }

    /** A local variable keeps them, since it is the compiler that chooses to put one in memory. */
    private void dropHiddenBits(int address, MarkedBytes contents, int offset, int size) {
        boolean isLocal =
                Integer.compareUnsigned(address - execution.stackPointer, RunRules.STACK_TOP - execution.stackPointer)
                        < 0;
        for (int at = offset; hasHiddenBits && !isLocal && at < offset + size; at++) {
            contents.marks()[at] &= (byte) ~Marks.HIDDEN_BIT;
        }
    }

    /** Kernels read whole vectors across the end of an array on purpose, and drop what lay beyond. */
    private void requireInside(int address, int size) {
        if (extent < 0) {
            return;
        }
        int offset = address - (int) origin.words[0];
        long slack = site.kind().isVector() && !site.kind().isStore() ? size - 1 : 0;
        if (offset < -slack || (long) offset + size > extent + slack) {
            throw Halt.undefined("an access is at offset " + offset + " of a variable of " + extent + " bytes");
        }
    }

    private static boolean isWholeVector(Type type, int vectorBytes) {
        return type instanceof Type.Vector && Layout.storeSize(type) >= vectorBytes;
    }

    private static long extentOf(Value base) {
        if (base instanceof GlobalVariable global && global.kind() != GlobalVariable.Kind.ALIAS) {
            return global.initializer().isPresent() ? Layout.allocationSize(global.valueType()) : -1;
        }
        boolean isFixedSlot = base instanceof Instruction slot
                && slot.is(Opcode.ALLOCA)
                && slot.operandCount() == 0
                && slot.block().equals(slot.block().function().entry());
        return isFixedSlot
                ? Layout.allocationSize(
                        ((Instruction) base).detail(Detail.Allocation.class).allocated())
                : -1;
    }
}
