package hvx.codegen.mir;

import hvx.core.isa.Form;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.StatusUse;

/** What an op does besides writing registers. */
public enum OpEffect {
    NONE,
    /** Warms a cache: kept, but ordered with nothing. */
    HINT,
    /** Uses USR without naming it: free within its block, between barriers, but it stays on its own path. */
    STATUS,
    LOAD,
    STORE,
    /** Keeps its place among all accesses. */
    ANY_MEMORY,
    /** Keeps its place among all ops. */
    BARRIER;

    public static OpEffect of(Op op) {
        Form form = op.form();
        if (op.isPinned() || op.isCall() || touchesControl(op)) {
            return BARRIER;
        } else if (form.memory().isPresent()) {
            return ofAccess(op, form.memory().get());
        }
        return switch (form.unit()) {
            case SOLO, TRACE, HIST, ZLOAD, VZ -> BARRIER;
            case SYSTEM, LD0 -> form.has(Property.PREFETCH) ? HINT : ANY_MEMORY;
            case CACHE, LD, ST0, RETURN, GATHER, GATHER_DV, SCATTER, SCATTER_DV, VSTORE_NEW -> ANY_MEMORY;
            default ->
                op.defs().contains(Reg.SP) ? ANY_MEMORY : form.op().statusUse() == StatusUse.NONE ? NONE : STATUS;
        };
    }

    private static OpEffect ofAccess(Op op, MemoryAccess memory) {
        if (op.access() == null) {
            return ANY_MEMORY;
        } else if (memory.direction() != MemoryAccess.Direction.LOAD) {
            return STORE;
        }
        return op.access() instanceof OpAccess.Constant ? NONE : LOAD;
    }

    /** The status register, for one, takes part in arithmetic that does not name it. */
    private static boolean touchesControl(Op op) {
        for (Operand operand : op.form().operands()) {
            if (op.arg(operand) instanceof Reg reg
                    && reg.type().single() == RegClass.CONTROL
                    && !operand.field().isFixed()) {
                return true;
            }
        }
        return false;
    }

    public boolean touchesMemory() {
        return this == LOAD || this == STORE || this == ANY_MEMORY;
    }

    /** Whether the op may be dropped when nothing reads its results. */
    public boolean isRemovable() {
        return this == NONE || this == STATUS || this == LOAD;
    }
}
