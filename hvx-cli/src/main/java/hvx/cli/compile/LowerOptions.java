package hvx.cli.compile;

import hvx.align.cost.BackEnd;
import hvx.cli.option.AlignOptions;
import hvx.cli.option.IrInput;
import hvx.cli.option.MatrixOptions;
import hvx.codegen.driver.CompileSettings;
import hvx.codegen.driver.Diagnostics;
import hvx.codegen.driver.PassList;
import hvx.core.api.Remark;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that steer and show the passes, for each command that runs them. */
final class LowerOptions {
    /** For a shell's completion. */
    static final class PassNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return PassList.names().iterator();
        }
    }

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--print-after",
            paramLabel = "PASS",
            split = ",",
            completionCandidates = PassNames.class,
            description = "Print the code on standard error after each of these passes. A wrong name lists them all.")
    private List<String> printAfter = List.of();

    @Option(names = "--remarks", description = "Say on standard error what each pass chose.")
    private boolean remarks;

    @Option(names = "--no-vectorize", description = "Vectorize only the loops whose pragma asks for it.")
    private boolean onlyAsked;

    @Mixin
    private MatrixOptions matrices = new MatrixOptions();

    @Mixin
    private AlignOptions align = new AlignOptions();

    @Mixin
    private CheckOptions checks = new CheckOptions();

    CompileSettings settings(BackEnd backEnd, List<String> lowerings, IrInput input) {
        try {
            Diagnostics diagnostics = Diagnostics.NONE.withChecks(checks.areAsked());
            CompileSettings settings = CompileSettings.STANDARD.withLowerings(lowerings);
            if (!printAfter.isEmpty()) {
                diagnostics = diagnostics.withPrinting(printAfter, System.err::print);
                printAfter.forEach(pass -> requireRun(pass, backEnd, lowerings));
            }
            return settings.withTarget(input.target())
                    .withVectorizing(!onlyAsked && input.sources().vectorizes())
                    .withAlways(align.always())
                    .withLayout(matrices.layout())
                    .withDiagnostics(diagnostics.withRemarks(this::tell));
        } catch (IllegalArgumentException wrongName) {
            throw new ParameterException(spec.commandLine(), wrongName.getMessage(), wrongName);
        }
    }

    private void tell(Remark remark) {
        if (remarks || remark.isWarning()) {
            System.err.println(remark);
        }
    }

    private void requireRun(String pass, BackEnd backEnd, List<String> lowerings) {
        if (!PassList.names(backEnd, lowerings).contains(pass)) {
            boolean isLeftOut = PassList.names(backEnd, PassList.lowerings()).contains(pass);
            throw new IllegalArgumentException("--print-after names " + pass + ", which "
                    + (isLeftOut ? "--passes leaves out" : "'hvx " + spec.name() + "' does not run"));
        }
    }

    boolean isRowMajor() {
        return matrices.isRowMajor();
    }
}
