package hvx.core.ir;

/** Sizes, alignments and field offsets under Hexagon's data layout, in bytes unless a name says bits. */
public final class Layout {
    public static final int POINTER_BITS = 32;

    /** {@code HVX_UVector} states this alignment, yet real code passes it any address. */
    public static final int UNTRUSTED_ALIGNMENT = 4;

    private Layout() {}

    /** Whether memory can hold the type. The other methods take only such types. */
    public static boolean isSized(Type type) {
        if (type instanceof Type.Array array) {
            return isSized(array.element());
        } else if (type instanceof Type.Struct struct) {
            return struct.fields().allSatisfy(Layout::isSized);
        } else if (type instanceof Type.Named named) {
            return named.sized;
        }
        return !(type instanceof Type.Special || type instanceof Type.Signature);
    }

    public static long bits(Type type) {
        if (type instanceof Type.Int integer) {
            return integer.bits();
        } else if (type instanceof Type.Floating floating) {
            return floating.bits();
        } else if (type instanceof Type.Pointer) {
            return POINTER_BITS;
        } else if (type instanceof Type.Vector vector) {
            return vector.lanes() * bits(vector.element());
        } else if (type instanceof Type.Array array) {
            return 8 * array.length() * allocationSize(array.element());
        } else if (type instanceof Type.Named named && named.sized) {
            return named.bits;
        }
        Type.Struct struct = structOf(type);
        return 8 * roundUp(fieldOffset(struct, struct.fields().size()), alignment(struct));
    }

    /** The bytes that a load or store of the type touches. */
    public static long storeSize(Type type) {
        return (bits(type) + 7) / 8;
    }

    /** The distance between neighbours in an array. */
    public static long allocationSize(Type type) {
        return roundUp(storeSize(type), alignment(type));
    }

    public static int alignment(Type type) {
        if (type instanceof Type.Array array) {
            return alignment(array.element());
        } else if (type instanceof Type.Named named && named.sized) {
            return named.alignment;
        } else if (Type.isStruct(type)) {
            Type.Struct struct = structOf(type);
            return struct.packed()
                    ? 1
                    : struct.fields().collectInt(Layout::alignment).maxIfEmpty(1);
        }
        int natural = Math.max(1, Integer.highestOneBit(2 * (int) storeSize(type) - 1));
        return type instanceof Type.Int ? Math.min(natural, 8) : natural;
    }

    /** How much of its stated alignment an access of this size can be relied on to have. */
    public static int trustedAlignment(int stated, long size, int vectorBytes) {
        return stated > UNTRUSTED_ALIGNMENT || size < vectorBytes ? stated : 1;
    }

    /** Where a field starts; for the number of fields, where the last one ends. */
    public static long fieldOffset(Type.Struct struct, int field) {
        long offset = 0;
        for (int index = 0; index < struct.fields().size(); index++) {
            Type type = struct.fields().get(index);
            offset = struct.packed() ? offset : roundUp(offset, alignment(type));
            if (index == field) {
                break;
            }
            offset += allocationSize(type);
        }
        return offset;
    }

    public static Type.Struct structOf(Type type) {
        Type body = type instanceof Type.Named named ? named.body() : type;
        if (body instanceof Type.Struct struct) {
            return struct;
        }
        throw new IllegalArgumentException(type + " has no size");
    }

    private static long roundUp(long size, int alignment) {
        return (size + alignment - 1) / alignment * alignment;
    }
}
