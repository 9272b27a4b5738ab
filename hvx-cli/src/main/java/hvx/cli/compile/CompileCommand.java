package hvx.cli.compile;

import hvx.align.cost.BackEnd;
import hvx.cli.cc.CodeFlags;
import hvx.cli.io.UserFile;
import hvx.cli.option.IrInput;
import hvx.codegen.driver.CodeGenerator;
import hvx.codegen.driver.CompileSettings;
import hvx.codegen.driver.PassList;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.ir.IrModule;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verifier;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hvx compile}. */
@Command(name = "compile", description = "Compiles LLVM IR to Hexagon assembly or an ELF object, with no LLVM.")
public final class CompileCommand implements Callable<Integer> {
    @Mixin
    private IrInput input = new IrInput();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "A name that ends in .o gets an object, any other assembly. Default: standard output.")
    private UserFile output = UserFile.STANDARD;

    @Option(
            names = "--pic",
            description = "Make position-independent code. Default: only if the module was built with -fPIC or -fPIE.")
    private boolean positionIndependent;

    @Mixin
    private LowerOptions options = new LowerOptions();

    @Mixin
    private ProveFlag proof = new ProveFlag();

    @Override
    public Integer call() {
        CompileSettings settings = options.settings(BackEnd.OWN, PassList.lowerings(), input)
                .withPositionIndependence(positionIndependent);
        input.sources().leaveOutExceptions();
        Source source = input.read();
        IrModule module = IrReader.read(source);
        CodeFlags flags = input.codeFlags();
        flags.refusal().ifPresent(why -> {
            throw new InputException(Location.of(module.source().name()), "cannot compile: " + why);
        });
        CodeGenerator generator = new CodeGenerator(flags.applyTo(settings));
        boolean isObject = output.argument().toLowerCase(Locale.ROOT).endsWith(".o");
        byte[] code =
                isObject ? generator.object(module) : generator.assembly(module).getBytes(StandardCharsets.UTF_8);
        int status = proof.isGiven()
                ? proof.check(
                        Verifier.standard()
                                .withTarget(input.target())
                                .withRowMajor(options.isRowMajor())
                                .withQfloatOnlyWhereAllowed(true),
                        source,
                        isObject
                                ? Candidate.object(output.name(), code)
                                : Candidate.assembly(Source.of(output.name(), code)))
                : 0;
        if (status == 0) {
            output.write(code);
        }
        return status;
    }
}
