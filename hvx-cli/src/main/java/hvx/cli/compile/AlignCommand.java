package hvx.cli.compile;

import hvx.align.api.Alignment;
import hvx.cli.option.AlignOptions;
import hvx.cli.option.IrInput;
import hvx.core.api.Source;
import hvx.sim.api.Verifier;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hvx align}. */
@Command(
        name = "align",
        description = "Rewrites unaligned vector accesses in LLVM IR as aligned ones.",
        footer = "%nCompile the result with llc, clang or 'hvx compile'.")
public final class AlignCommand implements Callable<Integer> {
    @Mixin
    private IrInput input = new IrInput();

    @Mixin
    private IrOutput output = new IrOutput();

    @Option(names = "--remarks", description = "Print the report of 'hvx analyze' on standard error.")
    private boolean remarks;

    @Mixin
    private AlignOptions options = new AlignOptions();

    @Override
    public Integer call() {
        Source source = input.read();
        Alignment alignment = options.aligner(input).align(source);
        if (remarks) {
            System.err.print(alignment.report().text());
        }
        return output.write(
                source, AlignOptions.result(alignment), Verifier.standard().withTarget(input.target()));
    }
}
