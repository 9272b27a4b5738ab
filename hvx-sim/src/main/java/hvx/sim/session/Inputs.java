package hvx.sim.session;

import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.asm.Preprocessor;
import hvx.core.elf.Archive;
import hvx.core.elf.DynamicTable;
import hvx.core.elf.ElfReader;
import hvx.core.elf.ObjectFile;
import hvx.core.source.InputBytes;
import hvx.core.text.IrReader;
import hvx.sim.link.ExecutableLoader;
import hvx.sim.link.FileChoice;
import hvx.sim.link.Image;
import hvx.sim.link.Linker;
import hvx.sim.linux.Folders;
import hvx.sim.machine.Machine;
import hvx.sim.machine.Surroundings;
import hvx.sim.runtime.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The files of one guest, and what each kind takes to become runnable. */
public final class Inputs {
    private sealed interface Input {}

    private record Elf(ObjectFile file) implements Input {}

    private record Members(Archive archive) implements Input {}

    private record Assembly(Source source) implements Input {}

    private record Unprocessed(Path file) implements Input {}

    private record Ir(Source source) implements Input {}

    private final List<Input> inputs = new ArrayList<>();
    private final List<String> required = new ArrayList<>();
    private List<String> preprocessorOptions = List.of();
    private Optional<Boolean> unnamedOnStack = Optional.empty();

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
        if (Archive.isArchive(contents)) {
            inputs.add(new Members(Archive.read(name, contents)));
        } else if (ElfReader.isElf(contents) || !isText) {
            inputs.add(new Elf(ElfReader.read(name, contents)));
        } else {
            add(Source.of(name, contents));
        }
    }

    public void add(Source source) {
        inputs.add(IrReader.isMeantFor(source) ? new Ir(source) : new Assembly(source));
    }

    public void require(String symbol) {
        required.add(symbol);
    }

    public void preprocessWith(List<String> options) {
        preprocessorOptions = List.copyOf(options);
    }

    /** Overrides what the files record, or their code shows. */
    public void passUnnamedOnStack(boolean onStack) {
        unnamedOnStack = Optional.of(onStack);
    }

    public Guest load(TargetOverride target, Console console, Folders folders) {
        if (inputs.isEmpty()) {
            throw new IllegalStateException("no code has been added");
        } else if (inputs.size() == 1 && inputs.get(0) instanceof Ir ir) {
            return new IrGuest(IrReader.read(ir.source()), target, console);
        }
        List<ObjectFile> files = choose(target);
        Image image = link(files);
        VectorLength length = new VectorLength(
                files, !inputs.stream().allMatch(input -> input instanceof Elf || input instanceof Members));
        OptionalInt bytes = target.vectorBytes().isPresent() ? target.vectorBytes() : length.find();
        Target chosen = new Target(
                target.cpu().orElse(widened(image.target().cpu())), bytes.orElse(Target.DEFAULT.vectorBytes()));
        Optional<Boolean> onStack = unnamedOnStack.or(() -> PrintfArguments.recordedIn(files));
        Machine machine = new Machine(image, chosen, new Surroundings(console, folders, onStack.orElse(true)));
        if (onStack.isEmpty()) {
            PrintfArguments.inferIn(machine);
        }
        if (bytes.isEmpty()) {
            machine.refuseVectors(length::question);
        }
        return new MachineGuest(machine, chosen);
    }

    private List<ObjectFile> choose(TargetOverride target) {
        FileChoice choice = new FileChoice();
        required.forEach(choice::require);
        for (Input input : inputs) {
            if (input instanceof Members members) {
                choice.add(members.archive());
            } else {
                choice.add(object(input, target));
            }
        }
        return choice.files();
    }

    private static Image link(List<ObjectFile> files) {
        if (files.size() == 1
                && files.get(0).kind() != ObjectFile.Kind.RELOCATABLE
                && !DynamicTable.isLibrary(files.get(0))) {
            return ExecutableLoader.load(files.get(0));
        }
        Linker linker = new Linker();
        files.forEach(linker::add);
        return linker.link();
    }

    /** Without {@code -mcpu}, llc marks an object as v68 even if its functions are for a later version. */
    private static Cpu widened(Cpu stated) {
        return stated == Cpu.V68 ? Cpu.V73 : stated;
    }

    private ObjectFile object(Input input, TargetOverride target) {
        if (input instanceof Elf elf) {
            return elf.file();
        } else if (input instanceof Assembly assembly) {
            return new Assembler(target).withTables(assembly.source());
        } else if (input instanceof Unprocessed unprocessed) {
            return new Assembler(target).withTables(Preprocessor.run(unprocessed.file(), preprocessorOptions, target));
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
