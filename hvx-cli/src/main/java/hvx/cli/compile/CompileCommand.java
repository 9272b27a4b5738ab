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
import hvx.core.ir.IrModule;
import hvx.core.text.IrReader;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code hvx compile}. */
@Command(name = "compile", description = "Compiles LLVM IR to Hexagon assembly or an ELF object, with no LLVM.")
public final class CompileCommand implements Runnable {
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

    @Override
    public void run() {
        CompileSettings settings = options.settings(BackEnd.OWN, PassList.lowerings(), input)
                .withPositionIndependence(positionIndependent);
        input.sources().leaveOutExceptions();
        IrModule module = IrReader.read(input.read());
        CodeFlags flags = input.codeFlags();
        flags.refusal().ifPresent(why -> {
            throw new InputException(Location.of(module.source().name()), "cannot compile: " + why);
        });
        CodeGenerator generator = new CodeGenerator(flags.applyTo(settings));
        if (output.argument().toLowerCase(Locale.ROOT).endsWith(".o")) {
            output.write(generator.object(module));
        } else {
            output.write(generator.assembly(module));
        }
    }
}
