package hvx.core.isa;

import java.util.Collection;

/** A part of the vector unit. A packet can use each once. */
enum VectorResource {
    LOAD,
    STORE,
    PERMUTE,
    SHIFT,
    MULTIPLY0,
    MULTIPLY1,
    Z_LOAD;

    /** A set of resources as one bit for each. */
    @SuppressWarnings("EnumOrdinal") // The bits are never stored, so their order does not matter.
    static int mask(Collection<VectorResource> resources) {
        int mask = 0;
        for (VectorResource resource : resources) {
            mask |= 1 << resource.ordinal();
        }
        return mask;
    }
}
