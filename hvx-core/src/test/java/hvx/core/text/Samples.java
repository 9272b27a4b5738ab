package hvx.core.text;

import hvx.core.api.Source;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.core.print.IrPrinter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** The sample files of this package, and short ways to read and search IR. */
final class Samples {
    private Samples() {}

    static Path file(String name) {
        return Path.of(URI.create(Samples.class.getResource(name).toString()));
    }

    static String forms() {
        try {
            return Files.readString(file("forms.ll"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static IrModule read(String text) {
        return IrReader.read(new Source("in.ll", text));
    }

    /** With every function written from the IR. */
    static String reprint(String text) {
        IrModule module = read(text);
        module.definitions().forEach(Function::markChanged);
        return IrPrinter.print(module);
    }

    static Instruction named(Function function, String name) {
        return function.instructions().select(each -> each.name().equals(name)).getOnly();
    }
}
