package hvx.cli.compile;

import hvx.cli.io.UserFile;
import hvx.cli.option.TargetOptions;
import hvx.core.api.Assembly;
import hvx.core.api.Assembly.UnknownWords;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hvx disasm}. */
@Command(name = "disasm", description = "Prints the code of an ELF object or program as assembly.")
public final class DisasmCommand implements Runnable {
    @Parameters(paramLabel = "IN.o", description = "An ELF file, or - for standard input.")
    private UserFile input = UserFile.STANDARD;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.s",
            description = "Default: standard output.")
    private UserFile output = UserFile.STANDARD;

    @Option(
            names = {"-k", "--keep-going"},
            description = "Print a word that is no instruction as data, and do not fail.")
    private boolean keepsGoing;

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Override
    public void run() {
        UnknownWords unknown = keepsGoing ? UnknownWords.PRINT_AS_DATA : UnknownWords.REFUSE;
        output.write(Assembly.disassemble(input.name(), input.bytes(), target.override(), unknown));
    }
}
