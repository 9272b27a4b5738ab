package hvx.sim.session;

import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.asm.Preprocessor;
import hvx.core.elf.ElfReader;
import hvx.core.elf.ObjectFile;
import hvx.core.text.InputBytes;
import hvx.core.text.IrReader;
import hvx.sim.link.ExecutableLoader;
import hvx.sim.link.Image;
import hvx.sim.link.Linker;
import hvx.sim.machine.Surroundings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files of one guest, and what each kind takes to become runnable. */
public final class Inputs {
    private sealed interface Input {}

    private record Elf(ObjectFile file) implements Input {}

    private record Assembly(Source source) implements Input {}

    private record Unprocessed(Path file) implements Input {}

    private record Ir(Source source) implements Input {}

    private final List<Input> inputs = new ArrayList<>();
    private List<String> preprocessorOptions = List.of();

    public void add(Path file) {
        try {
            byte[] contents = InputBytes.of(file);
            if (Preprocessor.isNeededFor(file.toString())) {
                inputs.add(new Unprocessed(file));
            } else {
                add(file.toString(), contents);
            }
        } catch (IOException failure) {
            String cause = Files.exists(file) ? "not a readable file" : "no such file or folder";
            throw new InputException(Location.of(file.toString()), "cannot read: " + cause);
        }
    }

    public void add(String name, byte[] contents) {
        // The ELF reader says best what is wrong with a binary file.
        boolean isText =
                name.endsWith(".ll") || name.endsWith(".s") || name.endsWith(".bc") || !looksBinary(name, contents);
        if (ElfReader.isElf(contents) || !isText) {
            inputs.add(new Elf(ElfReader.read(name, contents)));
        } else {
            add(Source.of(name, contents));
        }
    }

    public void add(Source source) {
        inputs.add(IrReader.isMeantFor(source) ? new Ir(source) : new Assembly(source));
    }

    public void preprocessWith(List<String> options) {
        preprocessorOptions = List.copyOf(options);
    }

    public Guest load(TargetOverride target, Surroundings surroundings) {
        if (inputs.isEmpty()) {
            throw new IllegalStateException("no code has been added");
        } else if (inputs.size() == 1 && inputs.get(0) instanceof Ir ir) {
            return new IrGuest(IrReader.read(ir.source()), target, surroundings.console());
        }
        List<ObjectFile> files =
                inputs.stream().map(input -> object(input, target)).toList();
        Image image;
        if (files.size() == 1 && files.get(0).kind() != ObjectFile.Kind.RELOCATABLE) {
            image = ExecutableLoader.load(files.get(0));
        } else {
            Linker linker = new Linker();
            files.forEach(linker::add);
            image = linker.link();
        }
        return new MachineGuest(image, target.applyTo(widened(image.target())), surroundings);
    }

    /** Without {@code -mcpu}, llc marks an object as v68 even if its functions are for a later version. */
    private static Target widened(Target stated) {
        return stated.cpu() == Cpu.V68 ? new Target(Cpu.V73, stated.vectorBytes()) : stated;
    }

    private ObjectFile object(Input input, TargetOverride target) {
        if (input instanceof Elf elf) {
            return elf.file();
        } else if (input instanceof Assembly assembly) {
            return new Assembler(target).assemble(assembly.source());
        } else if (input instanceof Unprocessed unprocessed) {
            return new Assembler(target).assemble(Preprocessor.run(unprocessed.file(), preprocessorOptions, target));
        }
        throw new InputException(
                Location.of(((Ir) input).source().name()), "IR runs alone; join modules with llvm-link, or compile it");
    }

    private static boolean looksBinary(String name, byte[] contents) {
        for (byte each : contents) {
            if (each == 0) {
                return true;
            }
        }
        return name.endsWith(".o") || name.endsWith(".elf");
    }
}
