package hvx.core.isa;

import static hvx.core.isa.VectorResource.LOAD;
import static hvx.core.isa.VectorResource.MULTIPLY0;
import static hvx.core.isa.VectorResource.MULTIPLY1;
import static hvx.core.isa.VectorResource.PERMUTE;
import static hvx.core.isa.VectorResource.SHIFT;
import static hvx.core.isa.VectorResource.STORE;
import static hvx.core.isa.VectorResource.Z_LOAD;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import java.util.List;
import java.util.Set;

/** The resource class of a form: the slots that can issue it, and the parts of the vector unit that it takes. */
public enum Unit {
    ALU32(0b1111),
    ALU64(0b1100),
    /** Multiplies and most floating point. */
    M(0b1100),
    /** The wide complex multiplies. */
    M3(0b1000),
    /** Shifts and bit operations. */
    S(0b1100),
    /** Logic on scalar predicates. */
    PRED(0b1100),
    /** Control registers and loop set-up. */
    CR(0b1000),
    LD(0b0011),
    LD0(0b0001),
    ST(0b0011),
    ST0(0b0001),
    ST_NEW(0b0001),
    MEMOP(0b0001),
    J(0b1100),
    JR(0b0100),
    J_NEW(0b0001),
    RETURN(0b0001),
    /** Shares a packet only with arithmetic, and slot 1 only with ALU32. */
    CACHE(0b0001),
    /** Shares a packet only with integer arithmetic. */
    SYSTEM(0b0001),
    TRACE(0b1000),
    /** Has a packet to itself. */
    SOLO(0b1111),

    // The groups of duplex halves.
    HALF_L1(0b0011),
    HALF_L2(0b0011),
    HALF_S1(0b0011),
    HALF_S2(0b0011),
    HALF_A(0b0011),

    VA(0b1111, Takes.ANY),
    VA_DV(0b1111, Takes.TWO),
    VP(0b1111, Takes.NONE, PERMUTE),
    VP_VS(0b1111, Takes.NONE, PERMUTE, SHIFT),
    VS(0b1111, Takes.NONE, SHIFT),
    VS_VX(0b1100, Takes.PERMUTE_OR_SHIFT),
    VX(0b1100, Takes.MULTIPLIER),
    VX_LATE(0b1100, Takes.MULTIPLIER),
    VX_DV(0b1100, Takes.NONE, MULTIPLY0, MULTIPLY1),
    /** As {@link #VX_DV}, with a table in a scalar pair that only slot 2 can read. */
    VX_DV2(0b0100, Takes.NONE, MULTIPLY0, MULTIPLY1),
    VCOPY_TMP(0b1111, Takes.NONE),
    VLOAD(0b0011, Takes.ANY, LOAD),
    VLOAD_TMP(0b0011, Takes.NONE, LOAD),
    VLOADU(0b0001, Takes.NONE, LOAD, STORE, PERMUTE),
    VSTORE(0b0001, Takes.ANY, STORE),
    VSTORE_NEW(0b0001, Takes.NONE, STORE),
    VSTOREU(0b0001, Takes.NONE, LOAD, STORE, PERMUTE),
    GATHER(0b0010, Takes.ANY, LOAD),
    GATHER_DV(0b0010, Takes.TWO, LOAD),
    SCATTER(0b0001, Takes.ANY, STORE),
    SCATTER_DV(0b0001, Takes.TWO, STORE),
    HIST(0b1111, Takes.NONE, PERMUTE, SHIFT, MULTIPLY0, MULTIPLY1),
    VEXTRACT(0b0001, Takes.NONE),
    ZLOAD(0b0011, Takes.NONE, Z_LOAD),
    VZ(0b1100, Takes.NONE, PERMUTE, SHIFT, MULTIPLY0, MULTIPLY1);

    /** The execution units among which a form can choose. */
    private enum Takes {
        NONE,
        ANY,
        MULTIPLIER,
        PERMUTE_OR_SHIFT,
        TWO;

        List<Set<VectorResource>> choices() {
            return switch (this) {
                case NONE -> List.of(Set.of());
                case ANY -> List.of(Set.of(PERMUTE), Set.of(SHIFT), Set.of(MULTIPLY0), Set.of(MULTIPLY1));
                case MULTIPLIER -> List.of(Set.of(MULTIPLY0), Set.of(MULTIPLY1));
                case PERMUTE_OR_SHIFT -> List.of(Set.of(PERMUTE), Set.of(SHIFT));
                case TWO -> List.of(Set.of(PERMUTE, SHIFT), Set.of(MULTIPLY0, MULTIPLY1));
            };
        }
    }

    private final int slots;
    private final Takes takes;
    private final int fixedResources;

    Unit(int slots) {
        this(slots, Takes.NONE);
    }

    Unit(int slots, Takes takes, VectorResource... always) {
        this.slots = slots;
        this.takes = takes;
        this.fixedResources = VectorResource.mask(List.of(always));
    }

    /** Bit n is set if slot n can issue it on every processor. A {@code vmemu} issues in slot 0 and leaves slot 1 empty. */
    public int slots() {
        return slots;
    }

    public boolean isVector() {
        return compareTo(VA) >= 0;
    }

    /** Which of the target's two versions decides whether it has a form of this unit. */
    public Cpu version(Target target) {
        return isVector() ? target.hvx() : target.cpu();
    }

    public boolean isDuplexHalf() {
        return compareTo(HALF_L1) >= 0 && compareTo(HALF_A) <= 0;
    }

    /** The ways in which it can run: each is a {@link VectorResource#mask} of what it then takes. */
    public int[] resourceChoices() {
        List<Set<VectorResource>> choices = takes.choices();
        int[] masks = new int[choices.size()];
        for (int i = 0; i < masks.length; i++) {
            masks[i] = fixedResources | VectorResource.mask(choices.get(i));
        }
        return masks;
    }
}
