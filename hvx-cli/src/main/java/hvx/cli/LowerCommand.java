package hvx.cli;

import hvx.cli.pass.Pass;
import hvx.core.ir.IrModule;
import hvx.core.text.IrPrinter;
import hvx.core.text.IrReader;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code hvx lower}. */
@Command(
        name = "lower",
        description = "Rewrites portable vector code in LLVM IR as operations that HVX has, and aligns it.",
        footer = "%nCompile the result with 'llc -O2 -hvc-va=0', and do not optimize it again.")
final class LowerCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Parameters(paramLabel = "IN.ll", description = "LLVM IR as text, or - for standard input.")
    private UserFile input = UserFile.STANDARD;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.ll",
            description = "Default: standard output.")
    private UserFile output = UserFile.STANDARD;

    @Option(
            names = "--passes",
            paramLabel = "PASS",
            split = ",",
            description = "Run these alone, in this order. Default: ${COMPLETION-CANDIDATES}.")
    private List<Pass> passes = Pass.all();

    @Mixin
    private LowerOptions options = new LowerOptions();

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Override
    public void run() {
        for (Pass pass : options.printAfter()) {
            if (!passes.contains(pass)) {
                throw new ParameterException(
                        spec.commandLine(), "--print-after names " + pass + ", which --passes leaves out");
            }
        }
        IrModule module = IrReader.read(input.source());
        options.run(passes, module, target.override());
        output.write(IrPrinter.print(module));
    }
}
