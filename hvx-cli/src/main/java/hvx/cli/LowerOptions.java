package hvx.cli;

import hvx.cli.api.Lowering;
import hvx.cli.pass.Pass;
import hvx.cli.pass.Pipeline;
import hvx.codegen.driver.CodeGenerator;
import hvx.core.api.Location;
import hvx.core.api.TargetOverride;
import hvx.core.ir.IrModule;
import hvx.core.text.IrPrinter;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that steer and show the passes, for each command that runs them. */
final class LowerOptions implements Pipeline.Listener {
    @Option(
            names = "--print-after",
            paramLabel = "PASS",
            split = ",",
            description = "Print the IR on standard error after each of these passes: ${COMPLETION-CANDIDATES}.")
    private List<Pass> printAfter = List.of();

    @Option(names = "--remarks", description = "Say on standard error what each pass chose.")
    private boolean remarks;

    @Mixin
    private MatrixOptions matrices = new MatrixOptions();

    @Mixin
    private AlignOptions align = new AlignOptions();

    @Mixin
    private CheckOptions checks = new CheckOptions();

    void run(List<Pass> passes, IrModule module, TargetOverride target) {
        new Pipeline(passes, target, align.always())
                .withLayout(matrices.layout())
                .withChecks(checks.chosen())
                .run(module, this);
    }

    /** Runs every pass, and returns the back end that takes their result. */
    CodeGenerator runForOwnBackEnd(IrModule module, TargetOverride target, boolean positionIndependent) {
        new Pipeline(Pass.all(), target, align.always())
                .withLayout(matrices.layout())
                .withChecks(checks.chosen())
                .forOwnBackEnd()
                .run(module, this);
        return new CodeGenerator(target, positionIndependent, (place, text) -> remark("compile", place, text))
                .withChecks(checks.chosen());
    }

    private void remark(String source, Location place, String text) {
        if (remarks) {
            System.err.println(new Lowering.Remark(source, place, text));
        }
    }

    boolean isRowMajor() {
        return matrices.isRowMajor();
    }

    List<Pass> printAfter() {
        return printAfter;
    }

    @Override
    public void remark(Pass pass, Location place, String text) {
        remark(pass.toString(), place, text);
    }

    @Override
    public void finished(Pass pass, IrModule module) {
        if (printAfter.contains(pass)) {
            System.err.println("; after " + pass);
            System.err.print(IrPrinter.print(module));
        }
    }
}
