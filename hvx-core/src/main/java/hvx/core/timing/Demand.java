package hvx.core.timing;

import hvx.core.api.Cpu;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Unit;

/** What some instructions ask of the packets that hold them, and so the fewest packets that can. */
public record Demand(
        int slots,
        int memorySlots,
        int upperSlots,
        int loads,
        int stores,
        int permutes,
        int shifts,
        int multiplies,
        int units) {
    public static final Demand NONE = new Demand(0, 0, 0, 0, 0, 0, 0, 0, 0);
    public static final Demand SCALAR = new Demand(1, 0, 0, 0, 0, 0, 0, 0, 0);
    /** A scalar multiply, shift or jump, which issues in slot 2 or 3. */
    public static final Demand SCALAR_UPPER = new Demand(1, 0, 1, 0, 0, 0, 0, 0, 0);

    public static final Demand SCALAR_ACCESS = new Demand(1, 1, 0, 0, 0, 0, 0, 0, 0);
    public static final Demand LOAD = new Demand(1, 1, 0, 1, 0, 0, 0, 0, 1);
    public static final Demand STORE = new Demand(1, 1, 0, 0, 1, 0, 0, 0, 1);
    /** A {@code vmemu} of either direction. */
    public static final Demand UNALIGNED = new Demand(2, 2, 0, 1, 1, 1, 0, 0, 1);

    public static final Demand ALU = new Demand(1, 0, 0, 0, 0, 0, 0, 0, 1);
    public static final Demand PERMUTE = new Demand(1, 0, 0, 0, 0, 1, 0, 0, 1);
    public static final Demand SHIFT = new Demand(1, 0, 0, 0, 0, 0, 1, 0, 1);
    public static final Demand MULTIPLY = new Demand(1, 0, 1, 0, 0, 0, 0, 1, 1);
    public static final Demand DOUBLE_ALU = new Demand(1, 0, 0, 0, 0, 0, 0, 0, 2);
    public static final Demand DOUBLE_PERMUTE = new Demand(1, 0, 0, 0, 0, 1, 1, 0, 2);
    public static final Demand DOUBLE_MULTIPLY = new Demand(1, 0, 1, 0, 0, 0, 0, 2, 2);

    /** Something that a packet has only so much of. */
    public enum Resource {
        LOADS(1),
        STORES(1),
        PERMUTES(1),
        SHIFTS(1),
        MULTIPLIES(2),
        MEMORY_SLOTS(2),
        UPPER_SLOTS(2),
        UNITS(4),
        SLOTS(4);

        private final int perPacket;

        Resource(int perPacket) {
            this.perPacket = perPacket;
        }

        public int perPacket() {
            return perPacket;
        }
    }

    /** The least that an instruction asks: a vector load may be {@code .tmp}, and a store {@code .new}. */
    public static Demand of(Unit unit) {
        return switch (unit) {
            case VA -> ALU;
            case VA_DV -> DOUBLE_ALU;
            case VP -> PERMUTE;
            case VP_VS -> DOUBLE_PERMUTE;
            case VS -> SHIFT;
            case VX, VX_LATE -> MULTIPLY;
            case VX_DV, VX_DV2 -> DOUBLE_MULTIPLY;
            case VLOAD, VLOAD_TMP -> new Demand(1, 1, 0, 1, 0, 0, 0, 0, 0);
            case VSTORE, VSTORE_NEW -> new Demand(1, 1, 0, 0, 1, 0, 0, 0, 0);
            case VLOADU, VSTOREU -> UNALIGNED;
            case LD, LD0, ST, ST0, ST_NEW, MEMOP -> SCALAR_ACCESS;
            case ALU64, M, M3, S, PRED, CR, J, JR -> SCALAR_UPPER;
            default -> unit.isVector() ? ALU : SCALAR;
        };
    }

    /** What a form asks as it stands in a packet. */
    public static Demand of(Form form, Cpu cpu) {
        Unit unit = form.unit(cpu);
        return switch (unit) {
            case VLOAD, GATHER, GATHER_DV -> LOAD;
            case VSTORE, SCATTER, SCATTER_DV -> STORE;
            case HALF_L1, HALF_L2, HALF_S1, HALF_S2, J_NEW, RETURN ->
                form.is(HexagonOp.jump) && unit != Unit.J_NEW ? SCALAR : SCALAR_ACCESS;
            case VCOPY_TMP -> SCALAR;
            case J -> form.slots(cpu) == unit.slots() ? SCALAR_UPPER : SCALAR;
            default -> of(unit);
        };
    }

    public Demand plus(Demand other) {
        return new Demand(
                slots + other.slots,
                memorySlots + other.memorySlots,
                upperSlots + other.upperSlots,
                loads + other.loads,
                stores + other.stores,
                permutes + other.permutes,
                shifts + other.shifts,
                multiplies + other.multiplies,
                units + other.units);
    }

    public Demand times(int count) {
        return new Demand(
                slots * count,
                memorySlots * count,
                upperSlots * count,
                loads * count,
                stores * count,
                permutes * count,
                shifts * count,
                multiplies * count,
                units * count);
    }

    /** No schedule has fewer packets. */
    public int packets() {
        return packets(limit());
    }

    /** The resource that sets {@link #packets}. */
    public Resource limit() {
        Resource limit = Resource.LOADS;
        for (Resource resource : Resource.values()) {
            limit = packets(resource) > packets(limit) ? resource : limit;
        }
        return limit;
    }

    /** Whether the operands are read early, so that a producer in the packet just before causes a stall. */
    public boolean readsEarly() {
        return permutes + shifts + multiplies > 0;
    }

    private int packets(Resource resource) {
        return (of(resource) + resource.perPacket - 1) / resource.perPacket;
    }

    /** How much it asks of one resource. */
    public int of(Resource resource) {
        return switch (resource) {
            case LOADS -> loads;
            case STORES -> stores;
            case PERMUTES -> permutes;
            case SHIFTS -> shifts;
            case MULTIPLIES -> multiplies;
            case MEMORY_SLOTS -> memorySlots;
            case UPPER_SLOTS -> upperSlots;
            case UNITS -> units;
            case SLOTS -> slots;
        };
    }
}
