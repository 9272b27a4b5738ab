package hvx.sim.engine;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Lanes;
import hvx.sim.jit.Tiers;
import hvx.sim.linux.Folders;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Region;
import hvx.sim.memory.Vtcm;
import hvx.sim.runtime.Console;
import hvx.sim.session.Guest;
import hvx.sim.session.Inputs;
import hvx.sim.session.RegisterName;
import hvx.sim.session.Session;
import hvx.testkit.FileCase;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Runs a case of assembly at both vector lengths and in both engines. It
 * starts with r20 at a buffer called memory, whose
 * bytes count up from zero, and r21 at the first unmapped address after it. {@code VL} stands for the vector length.
 * {@code check: bounds} turns the checks on, and {@code vtcm: N} puts the first N bytes of the buffer in VTCM.
 */
public final class SimulateCommand {
    private static final int MEMORY_BYTES = 512;

    private SimulateCommand() {}

    public static void run(FileCase test) {
        for (Tiers tiers : List.of(Tiers.INTERPRETER, new Tiers(0, 0))) {
            run(test, 64, tiers);
            run(test, 128, tiers);
        }
    }

    private static void run(FileCase test, int vectorBytes, Tiers tiers) {
        UnaryOperator<String> sized = text -> text.replace("VL", Integer.toString(vectorBytes));
        Inputs inputs = new Inputs();
        inputs.add(new Source("case.s", sized.apply(test.text())));
        Guest guest = inputs.load(TargetOverride.of(new Target(Cpu.V73, vectorBytes)), Console.silent(), new Folders());
        guest.useTiers(tiers);
        Session session = new Session(guest);
        Region memory = session.allocate("memory", MEMORY_BYTES, 0);
        guest.memory()
                .poke(
                        memory.start(),
                        Lanes.UB.encode(IntStream.range(0, MEMORY_BYTES)
                                .asDoubleStream()
                                .toArray()));
        guest.registers().setWord(20, memory.start());
        guest.registers().setWord(21, memory.start() + 0x2000);
        session.limit(1000);
        session.check(!test.all("check").isEmpty(), false);
        test.all("vtcm").forEach(bytes -> session.declareVtcm(Vtcm.range(memory.start(), Integer.parseInt(bytes))));

        List<String> faults = test.all("fault").stream().map(sized).toList();
        try {
            session.run(guest::runSequence);
            assertThat(faults).as("the faults that did not happen").isEmpty();
        } catch (Fault fault) {
            assertThat(faults).as(session.explain(fault)).isNotEmpty().allSatisfy(expected -> {
                assertThat(expected).startsWith(fault.kind().exitStatus() + " ");
                assertThat(session.explain(fault)).contains(expected.split(" ", 2)[1]);
            });
        }
        assertThat(faults.size() + test.all("expect").size()).isPositive();
        test.all("expect").forEach(expected -> check(sized.apply(expected), guest, memory));
    }

    /** An expectation such as {@code v0.h = 1 2} gives the first lanes. */
    private static void check(String expected, Guest guest, Region memory) {
        String[] sides = expected.split(" = ", 2);
        String[] name = sides[0].split("\\.", 2);
        byte[] bytes = name[0].equals("memory")
                ? guest.memory().peek(memory.start(), memory.size())
                : RegisterName.parse(name[0]).read(guest.registers());
        Lanes lanes = name.length > 1 ? Lanes.named(name[1]).orElseThrow() : bytes.length == 1 ? Lanes.UB : Lanes.W;
        double[] values =
                Arrays.stream(sides[1].split(" ", -1)).mapToDouble(Long::decode).toArray();
        assertThat(lanes.decode(bytes)).as(expected).startsWith(values);
    }
}
