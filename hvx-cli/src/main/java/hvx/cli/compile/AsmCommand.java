package hvx.cli.compile;

import hvx.cli.io.UserFile;
import hvx.cli.option.PreprocessorOptions;
import hvx.cli.option.TargetOptions;
import hvx.core.api.Assembly;
import hvx.core.api.Source;
import hvx.core.asm.Preprocessor;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hvx asm}. */
@Command(
        name = "asm",
        description = "Assembles Hexagon and HVX code into an ELF object.",
        footer = "%nA .S file goes through the C preprocessor first; HVX_CPP names the one to use.")
public final class AsmCommand implements Runnable {
    @Parameters(paramLabel = "IN.s", description = "Assembly, or - for standard input.")
    private UserFile input = UserFile.STANDARD;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.o",
            description = "Default: standard output.")
    private UserFile output = UserFile.STANDARD;

    @Mixin
    private PreprocessorOptions preprocessor = new PreprocessorOptions();

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Override
    public void run() {
        Source source = Preprocessor.isNeededFor(input.argument())
                ? Assembly.preprocess(Path.of(input.argument()), preprocessor.arguments(), target.override())
                : input.source();
        output.write(Assembly.assemble(source, target.override()));
    }
}
