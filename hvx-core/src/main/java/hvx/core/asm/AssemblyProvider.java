package hvx.core.asm;

import hvx.core.api.Assembly;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.elf.ElfReader;
import hvx.core.isa.InstructionTable;
import java.nio.file.Path;
import java.util.List;

/** What stands behind {@link Assembly}. */
public final class AssemblyProvider implements Assembly.Provider {
    @Override
    public byte[] assemble(Source source, TargetOverride target) {
        return new Assembler(target).file(source);
    }

    @Override
    public Source preprocess(Path file, List<String> options, TargetOverride target) {
        return Preprocessor.run(file, options, target);
    }

    @Override
    public String disassemble(String name, byte[] elf, TargetOverride target, Assembly.UnknownWords unknown) {
        return Disassembler.print(
                ElfReader.read(name, elf),
                target.cpu().orElse(InstructionTable.NEWEST),
                unknown == Assembly.UnknownWords.PRINT_AS_DATA);
    }
}
