package hvx.cli.option;

import hvx.cli.cc.CodeFlags;
import hvx.cli.io.UserFile;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The file of a command that reads IR, and the flags that say how to read it and for which target. */
public final class IrInput {
    @Parameters(
            index = "0",
            paramLabel = "IN.ll",
            description = "LLVM IR, bitcode, C or C++; - is IR or bitcode on standard input.")
    private UserFile file = UserFile.STANDARD;

    @Mixin
    private SourceOptions sources = new SourceOptions();

    @Mixin
    private TargetOptions target = new TargetOptions();

    public Source read() {
        return sources.ir(file, file.bytes(), target());
    }

    public CodeFlags codeFlags() {
        return sources.codeFlags(file, target());
    }

    /** Whether clang leaves the file's loops scalar for us, so that even the aligner must vectorize first. */
    public boolean isC() {
        return SourceOptions.isC(file);
    }

    public SourceOptions sources() {
        return sources;
    }

    public TargetOverride target() {
        return target.override();
    }
}
