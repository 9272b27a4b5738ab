package hvx.cli.compile;

import hvx.align.cost.BackEnd;
import hvx.cli.option.IrInput;
import hvx.codegen.driver.CodeGenerator;
import hvx.codegen.driver.CompileSettings;
import hvx.codegen.driver.PassList;
import hvx.core.api.Source;
import hvx.core.text.IrReader;
import hvx.sim.api.Verifier;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hvx lower}. */
@Command(
        name = "lower",
        description = "Rewrites portable vector code in LLVM IR as operations that HVX has, and aligns it.",
        footer = "%nCompile the result with llc, clang or 'hvx compile'.")
public final class LowerCommand implements Callable<Integer> {
    /** For the help, and a shell's completion. */
    static final class Lowerings implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return PassList.lowerings().iterator();
        }
    }

    @Mixin
    private IrInput input = new IrInput();

    @Mixin
    private IrOutput output = new IrOutput();

    @Option(
            names = "--passes",
            paramLabel = "PASS",
            split = ",",
            completionCandidates = Lowerings.class,
            description = "Run these alone, in this order. Default: ${COMPLETION-CANDIDATES}.")
    private @Nullable List<String> passes;

    @Mixin
    private LowerOptions options = new LowerOptions();

    @Override
    public Integer call() {
        CompileSettings settings = options.settings(BackEnd.LLC, passes != null ? passes : PassList.lowerings(), input);
        Source source = input.read();
        String lowered = new CodeGenerator(settings).lowered(IrReader.read(source));
        Verifier verifier = Verifier.standard().withTarget(input.target()).withRowMajor(options.isRowMajor());
        return output.write(source, new Source("<lowered>", lowered), verifier);
    }
}
