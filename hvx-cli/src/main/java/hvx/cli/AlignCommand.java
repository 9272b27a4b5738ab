package hvx.cli;

import hvx.align.api.Alignment;
import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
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
    @Parameters(paramLabel = "IN.ll", description = "LLVM IR as text, or - for standard input.")
    private UserFile input = UserFile.STANDARD;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.ll",
            description = "Default: standard output.")
    private UserFile output = UserFile.STANDARD;

    @Option(names = "--remarks", description = "Print the report of 'hvx analyze' on standard error.")
    private boolean remarks;

    @Option(
            names = "--verify",
            description = "Check the result as 'hvx verify' does, with its exit status, and write none that differs.")
    private boolean verify;

    @Mixin
    private AlignOptions options = new AlignOptions();

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Override
    public Integer call() {
        Source source = input.source();
        Alignment alignment = options.aligner(target.override()).align(source);
        if (remarks) {
            System.err.print(alignment.report().text());
        }
        Outcome outcome = verify ? check(source, alignment) : Outcome.SAME;
        if (outcome != Outcome.DIFFERENT) {
            output.write(alignment.ir());
        }
        return VerifyCommand.exitStatus(outcome);
    }

    private Outcome check(Source source, Alignment alignment) {
        Verification found = Verifier.standard()
                .withTarget(target.override())
                .verify(source, Candidate.ir(new Source("<aligned>", alignment.ir())));
        System.err.print(found.report());
        return found.outcome();
    }
}
