package hvx.core.elf;

import hvx.core.elf.Symbol.Binding;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** The numbers of the ELF32 format that the reader and the writer share. */
final class Elf {
    /** 0x7f, "ELF", as a little-endian word. */
    static final int MAGIC = 0x464c457f;

    static final int CLASS_32 = 1;
    static final int LITTLE_ENDIAN = 1;
    static final int HEXAGON = 164;

    static final int HEADER_BYTES = 52;
    static final int PROGRAM_HEADER_BYTES = 32;
    static final int SECTION_HEADER_BYTES = 40;
    static final int SYMBOL_BYTES = 16;
    static final int RELOCATION_BYTES = 12;

    static final int SYMBOL_TABLE = 2;
    static final int STRING_TABLE = 3;
    static final int RELOCATION_TABLE = 4;
    static final int GROUP = 17;
    static final int COMDAT = 1;

    static final int FIRST_RESERVED_SECTION = 0xff00;
    /** For small common blocks that are read a byte at a time. Those for 2, 4 and 8 bytes follow. */
    static final int SMALL_COMMON_SECTION = 0xff01;

    static final int ABSOLUTE_SECTION = 0xfff1;
    static final int COMMON_SECTION = 0xfff2;

    /** By number. */
    static final List<Binding> BINDINGS = List.of(Binding.LOCAL, Binding.GLOBAL, Binding.WEAK);

    /** By number; 5 is a common block. */
    static final List<Symbol.Type> TYPES = List.of(
            Symbol.Type.NONE,
            Symbol.Type.OBJECT,
            Symbol.Type.FUNCTION,
            Symbol.Type.SECTION,
            Symbol.Type.FILE,
            Symbol.Type.OBJECT,
            Symbol.Type.THREAD_LOCAL);

    private Elf() {}

    /** As LEB128: seven bits to a byte, the lowest first. */
    static void writeUnsigned(ByteArrayOutputStream out, int number) {
        int rest = number;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.write(rest | 0x80);
        }
        out.write(rest);
    }
}
