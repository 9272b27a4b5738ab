package hvx.core.elf;

import hvx.core.isa.Field;
import hvx.core.packet.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/** The relocations of the Hexagon ABI. Where the bits go in an instruction is read from the instruction table. */
public enum RelocationType {
    R_HEX_NONE(0, Base.OTHER, PatchShape.NOTHING),
    R_HEX_B22_PCREL(1, Base.PC_RELATIVE, PatchShape.FIELD),
    R_HEX_B15_PCREL(2, Base.PC_RELATIVE, PatchShape.FIELD),
    R_HEX_B7_PCREL(3, Base.PC_RELATIVE, PatchShape.FIELD),
    R_HEX_LO16(4, Base.ABSOLUTE, PatchShape.LOW_HALF),
    R_HEX_HI16(5, Base.ABSOLUTE, PatchShape.HIGH_HALF),
    R_HEX_32(6, Base.ABSOLUTE, PatchShape.WORD),
    R_HEX_16(7, Base.ABSOLUTE, PatchShape.HALF),
    R_HEX_8(8, Base.ABSOLUTE, PatchShape.BYTE),
    R_HEX_GPREL16_0(9, Base.GP_RELATIVE, PatchShape.FIELD),
    R_HEX_GPREL16_1(10, Base.GP_RELATIVE, PatchShape.FIELD),
    R_HEX_GPREL16_2(11, Base.GP_RELATIVE, PatchShape.FIELD),
    R_HEX_GPREL16_3(12, Base.GP_RELATIVE, PatchShape.FIELD),
    R_HEX_B13_PCREL(14, Base.PC_RELATIVE, PatchShape.FIELD),
    R_HEX_B9_PCREL(15, Base.PC_RELATIVE, PatchShape.FIELD),
    R_HEX_B32_PCREL_X(16, Base.PC_RELATIVE, PatchShape.EXTENDER),
    R_HEX_32_6_X(17, Base.ABSOLUTE, PatchShape.EXTENDER),
    R_HEX_B22_PCREL_X(18, Base.PC_RELATIVE, PatchShape.LOW_BITS),
    R_HEX_B15_PCREL_X(19, Base.PC_RELATIVE, PatchShape.LOW_BITS),
    R_HEX_B13_PCREL_X(20, Base.PC_RELATIVE, PatchShape.LOW_BITS),
    R_HEX_B9_PCREL_X(21, Base.PC_RELATIVE, PatchShape.LOW_BITS),
    R_HEX_B7_PCREL_X(22, Base.PC_RELATIVE, PatchShape.LOW_BITS),
    R_HEX_16_X(23, Base.ABSOLUTE, PatchShape.LOW_BITS),
    R_HEX_12_X(24, Base.ABSOLUTE, PatchShape.LOW_BITS),
    R_HEX_11_X(25, Base.ABSOLUTE, PatchShape.LOW_BITS),
    R_HEX_10_X(26, Base.ABSOLUTE, PatchShape.LOW_BITS),
    R_HEX_9_X(27, Base.ABSOLUTE, PatchShape.LOW_BITS),
    R_HEX_8_X(28, Base.ABSOLUTE, PatchShape.LOW_BITS),
    R_HEX_7_X(29, Base.ABSOLUTE, PatchShape.LOW_BITS),
    R_HEX_6_X(30, Base.ABSOLUTE, PatchShape.LOW_BITS),
    R_HEX_32_PCREL(31, Base.PC_RELATIVE, PatchShape.WORD),
    R_HEX_COPY(32, Base.OTHER, PatchShape.NOTHING),
    R_HEX_GLOB_DAT(33, Base.ABSOLUTE, PatchShape.WORD),
    R_HEX_JMP_SLOT(34, Base.ABSOLUTE, PatchShape.WORD),
    R_HEX_RELATIVE(35, Base.OTHER, PatchShape.WORD),
    R_HEX_PLT_B22_PCREL(36, Base.PC_RELATIVE, PatchShape.FIELD),
    R_HEX_GOTREL_LO16(37, Base.GOT_RELATIVE, PatchShape.LOW_HALF),
    R_HEX_GOTREL_HI16(38, Base.GOT_RELATIVE, PatchShape.HIGH_HALF),
    R_HEX_GOTREL_32(39, Base.GOT_RELATIVE, PatchShape.WORD),
    R_HEX_GOT_LO16(40, Base.GOT_SLOT, PatchShape.LOW_HALF),
    R_HEX_GOT_HI16(41, Base.GOT_SLOT, PatchShape.HIGH_HALF),
    R_HEX_GOT_32(42, Base.GOT_SLOT, PatchShape.WORD),
    R_HEX_GOT_16(43, Base.GOT_SLOT, PatchShape.FIELD),
    R_HEX_DTPMOD_32(44, Base.OTHER, PatchShape.WORD),
    R_HEX_DTPREL_LO16(45, Base.OTHER, PatchShape.LOW_HALF),
    R_HEX_DTPREL_HI16(46, Base.OTHER, PatchShape.HIGH_HALF),
    R_HEX_DTPREL_32(47, Base.OTHER, PatchShape.WORD),
    R_HEX_DTPREL_16(48, Base.OTHER, PatchShape.FIELD),
    R_HEX_GD_PLT_B22_PCREL(49, Base.PC_RELATIVE, PatchShape.FIELD),
    R_HEX_GD_GOT_LO16(50, Base.THREAD_SLOT, PatchShape.LOW_HALF),
    R_HEX_GD_GOT_HI16(51, Base.THREAD_SLOT, PatchShape.HIGH_HALF),
    R_HEX_GD_GOT_32(52, Base.THREAD_SLOT, PatchShape.WORD),
    R_HEX_GD_GOT_16(53, Base.THREAD_SLOT, PatchShape.FIELD),
    R_HEX_IE_LO16(54, Base.THREAD_SLOT_ADDRESS, PatchShape.LOW_HALF),
    R_HEX_IE_HI16(55, Base.THREAD_SLOT_ADDRESS, PatchShape.HIGH_HALF),
    R_HEX_IE_32(56, Base.THREAD_SLOT_ADDRESS, PatchShape.WORD),
    R_HEX_IE_GOT_LO16(57, Base.THREAD_SLOT, PatchShape.LOW_HALF),
    R_HEX_IE_GOT_HI16(58, Base.THREAD_SLOT, PatchShape.HIGH_HALF),
    R_HEX_IE_GOT_32(59, Base.THREAD_SLOT, PatchShape.WORD),
    R_HEX_IE_GOT_16(60, Base.THREAD_SLOT, PatchShape.FIELD),
    R_HEX_TPREL_LO16(61, Base.THREAD_POINTER, PatchShape.LOW_HALF),
    R_HEX_TPREL_HI16(62, Base.THREAD_POINTER, PatchShape.HIGH_HALF),
    R_HEX_TPREL_32(63, Base.THREAD_POINTER, PatchShape.WORD),
    R_HEX_TPREL_16(64, Base.THREAD_POINTER, PatchShape.FIELD),
    R_HEX_6_PCREL_X(65, Base.PC_RELATIVE, PatchShape.LOW_BITS),
    R_HEX_GOTREL_32_6_X(66, Base.GOT_RELATIVE, PatchShape.EXTENDER),
    R_HEX_GOTREL_16_X(67, Base.GOT_RELATIVE, PatchShape.LOW_BITS),
    R_HEX_GOTREL_11_X(68, Base.GOT_RELATIVE, PatchShape.LOW_BITS),
    R_HEX_GOT_32_6_X(69, Base.GOT_SLOT, PatchShape.EXTENDER),
    R_HEX_GOT_16_X(70, Base.GOT_SLOT, PatchShape.LOW_BITS),
    R_HEX_GOT_11_X(71, Base.GOT_SLOT, PatchShape.LOW_BITS),
    R_HEX_DTPREL_32_6_X(72, Base.OTHER, PatchShape.EXTENDER),
    R_HEX_DTPREL_16_X(73, Base.OTHER, PatchShape.LOW_BITS),
    R_HEX_DTPREL_11_X(74, Base.OTHER, PatchShape.LOW_BITS),
    R_HEX_GD_GOT_32_6_X(75, Base.THREAD_SLOT, PatchShape.EXTENDER),
    R_HEX_GD_GOT_16_X(76, Base.THREAD_SLOT, PatchShape.LOW_BITS),
    R_HEX_GD_GOT_11_X(77, Base.THREAD_SLOT, PatchShape.LOW_BITS),
    R_HEX_IE_32_6_X(78, Base.THREAD_SLOT_ADDRESS, PatchShape.EXTENDER),
    R_HEX_IE_16_X(79, Base.THREAD_SLOT_ADDRESS, PatchShape.LOW_BITS),
    R_HEX_IE_GOT_32_6_X(80, Base.THREAD_SLOT, PatchShape.EXTENDER),
    R_HEX_IE_GOT_16_X(81, Base.THREAD_SLOT, PatchShape.LOW_BITS),
    R_HEX_IE_GOT_11_X(82, Base.THREAD_SLOT, PatchShape.LOW_BITS),
    R_HEX_TPREL_32_6_X(83, Base.THREAD_POINTER, PatchShape.EXTENDER),
    R_HEX_TPREL_16_X(84, Base.THREAD_POINTER, PatchShape.LOW_BITS),
    R_HEX_TPREL_11_X(85, Base.THREAD_POINTER, PatchShape.LOW_BITS),
    R_HEX_LD_PLT_B22_PCREL(86, Base.PC_RELATIVE, PatchShape.FIELD),
    R_HEX_LD_GOT_LO16(87, Base.OTHER, PatchShape.LOW_HALF),
    R_HEX_LD_GOT_HI16(88, Base.OTHER, PatchShape.HIGH_HALF),
    R_HEX_LD_GOT_32(89, Base.OTHER, PatchShape.WORD),
    R_HEX_LD_GOT_16(90, Base.OTHER, PatchShape.FIELD),
    R_HEX_LD_GOT_32_6_X(91, Base.OTHER, PatchShape.EXTENDER),
    R_HEX_LD_GOT_16_X(92, Base.OTHER, PatchShape.LOW_BITS),
    R_HEX_LD_GOT_11_X(93, Base.OTHER, PatchShape.LOW_BITS),
    R_HEX_GD_PLT_B22_PCREL_X(95, Base.PC_RELATIVE, PatchShape.LOW_BITS),
    R_HEX_GD_PLT_B32_PCREL_X(96, Base.PC_RELATIVE, PatchShape.EXTENDER),
    R_HEX_LD_PLT_B22_PCREL_X(97, Base.PC_RELATIVE, PatchShape.LOW_BITS),
    R_HEX_LD_PLT_B32_PCREL_X(98, Base.PC_RELATIVE, PatchShape.EXTENDER);

    /** The value to compute, from the symbol S, the addend A and the address P of the patched word. */
    public enum Base {
        /** S + A */
        ABSOLUTE,
        /** S + A - P */
        PC_RELATIVE,
        /** The offset of the symbol's slot in the global offset table, plus A. */
        GOT_SLOT,
        /** S + A, less the address of the global offset table. */
        GOT_RELATIVE,
        /** S + A - GP */
        GP_RELATIVE,
        /** S + A, less the end of the thread's block. */
        THREAD_POINTER,
        /** As {@link #GOT_SLOT}, for a slot that tells where a thread-local variable is. */
        THREAD_SLOT,
        /** The address of that slot, plus A. */
        THREAD_SLOT_ADDRESS,
        /** A matter for a dynamic linker. */
        OTHER
    }

    /** Which bits of the value are stored, and where. */
    private enum PatchShape {
        NOTHING,
        BYTE,
        HALF,
        WORD,
        /** All of it, in an instruction's immediate. */
        FIELD,
        LOW_HALF,
        HIGH_HALF,
        /** Bits 31:6, in a constant extender. */
        EXTENDER,
        /** Bits 5:0, in the instruction after the extender. */
        LOW_BITS
    }

    private final int number;
    private final Base base;
    private final PatchShape shape;

    RelocationType(int number, Base base, PatchShape shape) {
        this.number = number;
        this.base = base;
        this.shape = shape;
    }

    static Optional<RelocationType> numbered(int number) {
        for (RelocationType type : values()) {
            if (type.number == number) {
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }

    /** The type with this name, less its {@code R_HEX_}. */
    public static Optional<RelocationType> named(String name) {
        for (RelocationType type : values()) {
            if (type.shortName().equals(name)) {
                return Optional.of(type);
            }
        }
        return Optional.empty();
    }

    public String shortName() {
        return name().substring("R_HEX_".length());
    }

    int number() {
        return number;
    }

    public Base base() {
        return base;
    }

    /** Whether its symbol is a variable of which each thread has a copy. */
    public boolean isThreadLocal() {
        return shortName().matches("(TPREL|DTP|IE_|GD_|LD_).*");
    }

    /** The number of bytes that it patches. */
    int bytes() {
        return shape == PatchShape.NOTHING ? 0 : shape == PatchShape.BYTE ? 1 : shape == PatchShape.HALF ? 2 : 4;
    }

    /** Whether the value is in reach. */
    public boolean fits(int value) {
        return switch (this) {
            case R_HEX_B22_PCREL, R_HEX_PLT_B22_PCREL, R_HEX_GD_PLT_B22_PCREL, R_HEX_LD_PLT_B22_PCREL ->
                isSigned(value, 24);
            case R_HEX_B15_PCREL -> isSigned(value, 17);
            case R_HEX_B13_PCREL -> isSigned(value, 15);
            case R_HEX_B9_PCREL -> isSigned(value, 11);
            case R_HEX_B7_PCREL -> isSigned(value, 9);
            case R_HEX_GPREL16_0, R_HEX_GPREL16_1, R_HEX_GPREL16_2, R_HEX_GPREL16_3 ->
                value >>> (16 + number - R_HEX_GPREL16_0.number) == 0;
            case R_HEX_8, R_HEX_16 -> isSigned(value, Byte.SIZE * bytes() + 1);
            default -> shape != PatchShape.FIELD || isSigned(value, 16);
        };
    }

    private static boolean isSigned(int value, int bits) {
        return value << -bits >> -bits == value;
    }

    /** Whether the word at the offset has a place for the value. */
    boolean suits(byte[] contents, int offset) {
        return shape.compareTo(PatchShape.WORD) <= 0
                || shape == PatchShape.EXTENDER
                || Words.relocatedField(littleEndian(contents).getInt(offset)).isPresent();
    }

    public void patch(byte[] contents, int offset, int value) {
        ByteBuffer bytes = littleEndian(contents);
        switch (shape) {
            case NOTHING -> {}
            case BYTE -> bytes.put(offset, (byte) value);
            case HALF -> bytes.putShort(offset, (short) value);
            case WORD -> bytes.putInt(offset, value);
            case EXTENDER -> bytes.putInt(offset, replace(bytes.getInt(offset), Words.EXTENDER_BITS, value >>> 6));
            default -> bytes.putInt(offset, patchImmediate(bytes.getInt(offset), value));
        }
    }

    private int patchImmediate(int word, int value) {
        int bits =
                switch (shape) {
                    case LOW_BITS -> value & Field.UNEXTENDED_BITS;
                    case HIGH_HALF -> value >>> 16;
                    default -> value;
                };
        // An earlier relocation of a damaged file may have turned the word into one with no immediate.
        return Words.relocatedField(word)
                .map(field -> replace(word, field.mask(), shape == PatchShape.FIELD ? bits >> field.scale() : bits))
                .orElse(word);
    }

    private static int replace(int word, int mask, int bits) {
        return (word & ~mask) | Field.deposit(bits, mask);
    }

    private static ByteBuffer littleEndian(byte[] contents) {
        return ByteBuffer.wrap(contents).order(ByteOrder.LITTLE_ENDIAN);
    }
}
