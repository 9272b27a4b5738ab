package hvx.core.api;

import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;

/**
 * The assembler and the disassembler. Every method throws {@link InputException} for bad input. Unless the target
 * names a processor, every instruction of v60 to v81 is accepted.
 */
public final class Assembly {
    /** What the disassembler does with a word that starts no packet. */
    public enum UnknownWords {
        REFUSE,
        PRINT_AS_DATA
    }

    /** How the toolkit supplies these methods, since the assembler itself builds on this package. Not for users. */
    public interface Provider {
        byte[] assemble(Source source, TargetOverride target);

        Source preprocess(Path file, List<String> options, TargetOverride target);

        String disassemble(String name, byte[] elf, TargetOverride target, UnknownWords unknown);
    }

    private static final Provider PROVIDER = ServiceLoader.load(Provider.class, Provider.class.getClassLoader())
            .findFirst()
            .orElseThrow();

    private Assembly() {}

    /** The bytes of a relocatable ELF object. */
    public static byte[] assemble(Source source, TargetOverride target) {
        return PROVIDER.assemble(source, target);
    }

    /**
     * Runs the installed C preprocessor on a file, as a {@code .S} file needs. Errors in the result name the file's lines.
     *
     * @param options such as {@code -DNAME=1} and {@code -Ifolder}
     */
    public static Source preprocess(Path file, List<String> options, TargetOverride target) {
        return PROVIDER.preprocess(file, options, target);
    }

    /**
     * The code of an ELF object or program, as assembly.
     *
     * @param name what messages call the file
     */
    public static String disassemble(String name, byte[] elf, TargetOverride target, UnknownWords unknown) {
        return PROVIDER.disassemble(name, elf, target, unknown);
    }
}
