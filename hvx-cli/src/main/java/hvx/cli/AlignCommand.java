package hvx.cli;

import hvx.align.api.Alignment;
import hvx.core.api.Source;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hvx align}. */
@Command(
        name = "align",
        description = "Rewrites unaligned vector accesses in LLVM IR as aligned ones.",
        footer = "%nCompile the result with 'llc -O2 -hvc-va=0', and do not optimize it again.")
final class AlignCommand implements Callable<Integer> {
    @Parameters(paramLabel = "IN.ll", description = SourceOptions.DESCRIPTION)
    private UserFile input = UserFile.STANDARD;

    @Mixin
    private IrOutput output = new IrOutput();

    @Option(names = "--remarks", description = "Print the report of 'hvx analyze' on standard error.")
    private boolean remarks;

    @Mixin
    private AlignOptions options = new AlignOptions();

    @Mixin
    private SourceOptions sources = new SourceOptions();

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Override
    public Integer call() {
        Source source = sources.ir(input, target.override());
        Alignment alignment = options.aligner(target.override()).align(source);
        if (remarks) {
            System.err.print(alignment.report().text());
        }
        return output.write(source, new Source("<aligned>", alignment.ir()), target.override());
    }
}
