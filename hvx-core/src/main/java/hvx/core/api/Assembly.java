package hvx.core.api;

import hvx.core.asm.Assembler;
import hvx.core.asm.Disassembler;
import hvx.core.asm.Preprocessor;
import hvx.core.elf.ElfReader;
import java.nio.file.Path;
import java.util.List;

/**
 * The assembler and the disassembler. Every method throws {@link InputException} for bad input. Unless the target
 * names a processor, every instruction of v60 to v73 is accepted.
 */
public final class Assembly {
    /** What the disassembler does with a word that starts no packet. */
    public enum UnknownWords {
        REFUSE,
        PRINT_AS_DATA
    }

    private Assembly() {}

    /** The bytes of a relocatable ELF object. */
    public static byte[] assemble(Source source, TargetOverride target) {
        return new Assembler(target).file(source);
    }

    /**
     * Runs the installed C preprocessor on a file, as a {@code .S} file needs. Errors in the result name the file's lines.
     *
     * @param options such as {@code -DNAME=1} and {@code -Ifolder}
     */
    public static Source preprocess(Path file, List<String> options, TargetOverride target) {
        return Preprocessor.run(file, options, target);
    }

    /**
     * The code of an ELF object or program, as assembly.
     *
     * @param name what messages call the file
     */
    public static String disassemble(String name, byte[] elf, TargetOverride target, UnknownWords unknown) {
        return Disassembler.print(
                ElfReader.read(name, elf), target.cpu().orElse(Cpu.V73), unknown == UnknownWords.PRINT_AS_DATA);
    }
}
