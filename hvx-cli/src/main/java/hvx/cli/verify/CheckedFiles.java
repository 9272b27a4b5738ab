package hvx.cli.verify;

import hvx.cli.io.ShellWords;
import hvx.cli.io.UserFile;
import hvx.cli.option.AlignOptions;
import hvx.cli.option.IrInput;
import hvx.cli.option.MatrixOptions;
import hvx.codegen.driver.CodeGenerator;
import hvx.codegen.driver.CompileSettings;
import hvx.codegen.driver.Strategy;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.asm.Preprocessor;
import hvx.core.elf.Archive;
import hvx.core.elf.ElfReader;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What {@code verify} and {@code prove} both take: an input, a candidate, and what is said of their calls. */
final class CheckedFiles {
    @Mixin
    private IrInput input = new IrInput();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "CANDIDATE",
            description = "C, IR, assembly, an object or a library. Default: the output of 'hvx align'.")
    private @Nullable UserFile candidate;

    @Option(names = "--function", paramLabel = "NAME", description = "Check this function. Default: all.")
    private List<String> functions = new ArrayList<>();

    @Option(names = "--link", paramLabel = "FILE", description = "Another file to link with the candidate.")
    private List<UserFile> linked = new ArrayList<>();

    @Mixin
    private TrialOptions trials = new TrialOptions();

    @Mixin
    private AlignOptions options = new AlignOptions();

    @Mixin
    private MatrixOptions matrices = new MatrixOptions();

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec = CommandSpec.create();

    Source input() {
        input.sources().keepNames();
        input.sources().describeSource(false);
        return input.read();
    }

    Verifier verifier() {
        Verifier verifier = trials.verifier()
                .withTarget(input.target())
                .withRowMajor(matrices.isRowMajor())
                .withQfloatOnlyWhereAllowed(candidate == null);
        for (String function : functions) {
            verifier = verifier.withFunction(function);
        }
        return verifier;
    }

    Candidate candidate(Source source) {
        if (candidate != null) {
            return linked.stream().map(this::read).reduce(read(candidate), Candidate::linkedWith);
        } else if (!linked.isEmpty()) {
            throw new InputException(Location.of("hvx"), "--link needs a candidate to link with");
        }
        return Candidate.ir(AlignOptions.result(options.aligner(input).align(source)));
    }

    private Candidate read(UserFile file) {
        if (Preprocessor.isNeededFor(file.argument())) {
            return Candidate.assembly(Preprocessor.run(
                    Path.of(file.argument()), input.sources().preprocessorArguments(), input.target()));
        }
        byte[] bytes = file.bytes();
        if (ElfReader.isElf(bytes)
                || Archive.isArchive(bytes)
                || file.argument().endsWith(".o")) {
            return Candidate.object(file.name(), bytes);
        }
        Source source = input.sources().ir(file, bytes, input.target());
        // What clang has read has another name by now.
        boolean isIr = IrReader.isMeantFor(new Source(file.name(), source.text()));
        if (isIr && !linked.isEmpty()) {
            CompileSettings asWritten =
                    CompileSettings.STANDARD.withTarget(input.target()).withStrategy(Strategy.VMEMU);
            return Candidate.object(file.name(), new CodeGenerator(asWritten).object(IrReader.read(source)));
        }
        return isIr ? Candidate.ir(source) : Candidate.assembly(source);
    }

    /** The line that ends the report of a difference. */
    String howToRepeat(String function) {
        List<String> words = new ArrayList<>(List.of("hvx", spec.name()));
        if (functions.isEmpty()) {
            words.add("--function=" + function);
        }
        List<String> given = spec.root().commandLine().getParseResult().originalArgs();
        words.addAll(given.subList(1, given.size()));
        return "  to repeat: " + ShellWords.join(words) + "\n";
    }
}
