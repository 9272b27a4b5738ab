package hvx.sim.engine;

import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.sim.jit.Tiers;
import hvx.sim.link.Image;
import hvx.sim.link.Linker;
import hvx.sim.linux.Folders;
import hvx.sim.machine.Machine;
import hvx.sim.machine.Surroundings;
import hvx.sim.memory.Fault;
import hvx.sim.runtime.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The program {@code harness.s}, which turns the states of some {@link PacketCase}s into the states that they leave. */
final class Harness {
    static final Target TARGET = new Target(Cpu.V73, 128);

    private Harness() {}

    static byte[] source() {
        try (InputStream in = Harness.class.getResourceAsStream("harness.s")) {
            return in.readAllBytes();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static byte[] input(List<PacketCase> cases) {
        ByteArrayOutputStream states = new ByteArrayOutputStream();
        cases.forEach(each -> states.writeBytes(each.state()));
        return states.toByteArray();
    }

    static byte[] simulate(List<PacketCase> cases, Tiers tiers) {
        Image image = new Linker()
                .at(PacketCase.TEXT)
                .add(new Assembler(TargetOverride.of(TARGET)).assemble(Source.of("harness.s", source())))
                .link();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Console console = new Console(new ByteArrayInputStream(input(cases)), out, System.err);
        Machine machine = new Machine(image, TARGET, new Surroundings(console, new Folders(), false));
        machine.useTiers(tiers);
        machine.load();
        try {
            machine.runProgram(List.of("harness"), List.of());
        } catch (Fault fault) {
            throw new AssertionError(cases.get(out.size() / PacketCase.STATE_BYTES) + ": " + fault.getMessage() + " "
                    + machine.describePlace());
        }
        return out.toByteArray();
    }
}
