package hvx.cli;

import hvx.cli.pass.Pass;
import hvx.core.api.Source;
import hvx.core.ir.IrModule;
import hvx.core.text.IrPrinter;
import hvx.core.text.IrReader;
import hvx.sim.api.Verifier;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code hvx lower}. */
@Command(
        name = "lower",
        description = "Rewrites portable vector code in LLVM IR as operations that HVX has, and aligns it.",
        footer = "%nCompile the result with llc, clang or 'hvx compile'.")
final class LowerCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private IrInput input = new IrInput();

    @Mixin
    private IrOutput output = new IrOutput();

    @Option(
            names = "--passes",
            paramLabel = "PASS",
            split = ",",
            description = "Run these alone, in this order. Default: ${COMPLETION-CANDIDATES}.")
    private List<Pass> passes = Pass.all();

    @Mixin
    private LowerOptions options = new LowerOptions();

    @Override
    public Integer call() {
        for (Pass pass : options.printAfter()) {
            if (!passes.contains(pass)) {
                throw new ParameterException(
                        spec.commandLine(), "--print-after names " + pass + ", which --passes leaves out");
            }
        }
        Source source = input.read();
        IrModule module = IrReader.read(source);
        options.run(passes, module, input.target());
        Verifier verifier = Verifier.standard().withTarget(input.target()).withRowMajor(options.isRowMajor());
        return output.write(source, new Source("<lowered>", IrPrinter.print(module)), verifier);
    }
}
