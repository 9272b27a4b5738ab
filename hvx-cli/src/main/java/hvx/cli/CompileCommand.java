package hvx.cli;

import hvx.codegen.driver.CodeGenerator;
import hvx.core.ir.IrModule;
import hvx.core.text.IrReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hvx compile}. */
@Command(name = "compile", description = "Compiles LLVM IR to Hexagon assembly or an ELF object, with no LLVM.")
final class CompileCommand implements Runnable {
    @Parameters(paramLabel = "IN.ll", description = SourceOptions.DESCRIPTION)
    private UserFile input = UserFile.STANDARD;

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
    private SourceOptions sources = new SourceOptions();

    @Mixin
    private TargetOptions target = new TargetOptions();

    @Override
    public void run() {
        IrModule module = IrReader.read(sources.ir(input, target.override()));
        CodeGenerator generator = options.runForOwnBackEnd(module, target.override(), positionIndependent);
        if (output.argument().endsWith(".o")) {
            output.write(generator.object(module));
        } else {
            output.write(generator.assembly(module));
        }
    }
}
