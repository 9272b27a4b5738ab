package hvx.sim.dwarf;

/** The value of an attribute (DWARF 5, 7.5.6). What lies in another section is looked up only when it is wanted. */
record FormValue(Meaning meaning, long number, String text) {
    static final int IMPLICIT_CONSTANT = 0x21;
    private static final int INDIRECT = 0x16;

    /** What the number is. */
    enum Meaning {
        CONSTANT,
        ADDRESS,
        ADDRESS_INDEX,
        TEXT,
        STRING_OFFSET,
        LINE_STRING_OFFSET,
        STRING_INDEX,
        UNIT_REFERENCE,
        SECTION_REFERENCE,
        LIST_INDEX,
        /** A block, or what lies in another file. */
        UNUSED
    }

    static FormValue of(Meaning meaning, long number) {
        return new FormValue(meaning, number, "");
    }

    static FormValue read(DwarfCursor in, long stated, int version) {
        int form = (int) (stated == INDIRECT ? in.unsigned() : stated);
        return switch (form) {
            case 0x01 -> of(Meaning.ADDRESS, in.number(4));
            case 0x1b, 0x1f01 -> of(Meaning.ADDRESS_INDEX, in.unsigned());
            case 0x29, 0x2a, 0x2b, 0x2c -> of(Meaning.ADDRESS_INDEX, in.number(form - 0x28));
            case 0x0b, 0x0c -> of(Meaning.CONSTANT, in.number(1));
            case 0x05, 0x06, 0x07 -> of(Meaning.CONSTANT, in.number(1 << (form - 0x04)));
            case 0x0d -> of(Meaning.CONSTANT, in.signed());
            case 0x0f -> of(Meaning.CONSTANT, in.unsigned());
            case 0x17 -> of(Meaning.CONSTANT, in.offset());
            case 0x19 -> of(Meaning.CONSTANT, 1);
            case 0x08 -> new FormValue(Meaning.TEXT, 0, in.string());
            case 0x0e -> of(Meaning.STRING_OFFSET, in.offset());
            case 0x1f -> of(Meaning.LINE_STRING_OFFSET, in.offset());
            case 0x1a, 0x1f02 -> of(Meaning.STRING_INDEX, in.unsigned());
            case 0x25, 0x26, 0x27, 0x28 -> of(Meaning.STRING_INDEX, in.number(form - 0x24));
            case 0x10 -> of(Meaning.SECTION_REFERENCE, version == 2 ? in.number(4) : in.offset());
            case 0x11, 0x12, 0x13, 0x14 -> of(Meaning.UNIT_REFERENCE, in.number(1 << (form - 0x11)));
            case 0x15 -> of(Meaning.UNIT_REFERENCE, in.unsigned());
            case 0x22, 0x23 -> of(Meaning.LIST_INDEX, in.unsigned());
            default -> of(Meaning.UNUSED, in.skip(unusedBytes(in, form)).position());
        };
    }

    private static long unusedBytes(DwarfCursor in, int form) {
        return switch (form) {
            case 0x0a -> in.number(1);
            case 0x03 -> in.number(2);
            case 0x04 -> in.number(4);
            case 0x09, 0x18 -> in.unsigned();
            case 0x1c -> 4;
            case 0x20, 0x24 -> 8;
            case 0x1e -> 16;
            case 0x1d, 0x1f20, 0x1f21 -> in.offsetBytes;
            default -> throw new DamagedDwarf();
        };
    }
}
