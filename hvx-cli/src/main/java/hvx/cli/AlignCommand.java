package hvx.cli;

import hvx.align.api.Alignment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hvx align}. */
@Command(
        name = "align",
        description = "Rewrites unaligned vector accesses in LLVM IR as aligned ones.",
        footer = "%nCompile the result with 'llc -O2 -hvc-va=0', and do not optimize it again.")
final class AlignCommand implements Runnable {
    @Parameters(paramLabel = "IN.ll", description = "LLVM IR as text, or - for standard input.")
    private UserFile input = UserFile.STANDARD;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.ll",
            description = "Default: standard output.")
    private UserFile output = UserFile.STANDARD;

    @Option(names = "--remarks", description = "Print the report of 'hvx analyze' on standard error.")
    private boolean remarks;

    @Mixin
    private AlignOptions options = new AlignOptions();

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Override
    public void run() {
        Alignment alignment = options.aligner(target.override()).align(input.source());
        output.write(alignment.ir());
        if (remarks) {
            System.err.print(alignment.report().text());
        }
    }
}
