package hvx.codegen.api;

import hvx.codegen.driver.CodeGenerator;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.text.IrReader;

/**
 * Compiles LLVM IR for Hexagon, with no LLVM. It takes any IR, but leaves accesses as they are aligned and expands
 * shuffles and divisions plainly: {@code hvx.cli.api} has the whole of {@code hvx compile}. Immutable, and safe to share
 * between threads.
 *
 * <pre>{@code
 * String assembly = Compiler.standard().toAssembly(new Source("add.ll", text));
 * }</pre>
 */
public final class Compiler {
    private final CodeGenerator generator;

    private Compiler(CodeGenerator generator) {
        this.generator = generator;
    }

    /** Takes each function's target from its attributes, and position independence from the module's flags. */
    public static Compiler standard() {
        return new Compiler(new CodeGenerator(TargetOverride.NONE, false, (place, text) -> {}));
    }

    public Compiler withTarget(TargetOverride target) {
        return new Compiler(new CodeGenerator(target, generator.positionIndependent(), generator.remarks()));
    }

    /** Whether to make position-independent code even of a module that does not ask for it. */
    public Compiler withPositionIndependence(boolean always) {
        return new Compiler(new CodeGenerator(generator.override(), always, generator.remarks()));
    }

    /**
     * Returns assembly for {@code hvx asm} or LLVM's assembler.
     *
     * @throws InputException if the text is not well-formed IR for Hexagon, or holds something that cannot be compiled
     */
    public String toAssembly(Source source) {
        return generator.assembly(IrReader.read(source));
    }

    /**
     * Returns a relocatable ELF object.
     *
     * @throws InputException as {@link #toAssembly} does
     */
    public byte[] toObject(Source source) {
        return generator.object(IrReader.read(source));
    }
}
