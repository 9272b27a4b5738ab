package hvx.sim.api;

import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.sim.linux.Folders;
import hvx.sim.runtime.Console;
import hvx.sim.session.Inputs;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** Chooses the code of a {@link Simulator} and what surrounds it. Several files are linked. */
public final class Setup {
    private final Inputs inputs = new Inputs();
    private final Folders folders = new Folders();
    private TargetOverride target = TargetOverride.NONE;
    private Console console = new Console(InputStream.nullInputStream(), System.out, System.err);

    /**
     * Adds an ELF program, object, shared library or archive, assembly ({@code .s}, or {@code .S} for the C
     * preprocessor), or LLVM IR.
     */
    public Setup add(Path file) {
        inputs.add(file);
        return this;
    }

    /** Adds a file's contents. The name is for messages, and its ending tells IR ({@code .ll}) from assembly. */
    public Setup add(String name, byte[] contents) {
        inputs.add(name, contents);
        return this;
    }

    /** Adds assembly or, if the name ends in {@code .ll}, IR. */
    public Setup add(Source source) {
        inputs.add(source);
        return this;
    }

    /**
     * Takes the archive member that defines a symbol, as the linker's {@code -u} does. Without this, an archive that is
     * added first gives all its members, but for those that define a name again.
     */
    public Setup require(String symbol) {
        inputs.require(symbol);
        return this;
    }

    public Setup target(TargetOverride target) {
        this.target = target;
        return this;
    }

    /** Options for the C preprocessor, such as {@code -DN=4}. */
    public Setup preprocessorOptions(List<String> options) {
        inputs.preprocessWith(options);
        return this;
    }

    /** By default the guest has no input, and writes to this process's own streams. */
    public Setup streams(InputStream in, OutputStream out, OutputStream err) {
        console = new Console(in, out, err);
        return this;
    }

    /** Lets the guest read the files under a folder. It can open no others. */
    public Setup allowReading(Path folder) {
        folders.allow(folder, false);
        return this;
    }

    /** Lets the guest read, write, create and remove the files under a folder. */
    public Setup allowWriting(Path folder) {
        folders.allow(folder, true);
        return this;
    }

    /**
     * Says whether the code passes the unnamed arguments of {@code printf} on the stack, as bare-metal builds do. By
     * default the objects' notes tell, or else the code of each call.
     */
    public Setup varargsOnStack(boolean onStack) {
        inputs.passUnnamedOnStack(onStack);
        return this;
    }

    /**
     * Assembles and links the code.
     *
     * @throws InputException if a file is malformed, or the files cannot be linked
     */
    public Simulator load() {
        return new Simulator(inputs.load(target, console, folders));
    }
}
