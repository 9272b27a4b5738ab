package hvx.sim.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Lanes;
import hvx.sim.linux.Folders;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Region;
import hvx.sim.runtime.Console;
import hvx.sim.session.Guest;
import hvx.sim.session.Inputs;
import hvx.sim.session.RegisterName;
import hvx.sim.session.Session;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the cases under {@code rules/}, at both vector lengths and in both engines. Each starts with r20 at a buffer called memory, whose
 * bytes count up from zero, and r21 at the first unmapped address after it. {@code VL} stands for the vector length.
 */
class PacketRulesTest {
    private static final String CASE = "// case: ";
    private static final int MEMORY_BYTES = 512;

    @TestFactory
    List<DynamicTest> rules() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String file : List.of("control", "faults", "forwarding", "memory", "registers")) {
            try (InputStream in = getClass().getResourceAsStream("rules/" + file + ".s")) {
                for (String text : new String(in.readAllBytes(), UTF_8).split("(?=" + CASE + ")", -1)) {
                    String name = file + ": " + text.substring(CASE.length(), text.indexOf('\n'));
                    tests.add(dynamicTest(name, () -> {
                        for (Tiers tiers : List.of(Tiers.INTERPRETER, new Tiers(0, 0))) {
                            run(text, 64, tiers);
                            run(text, 128, tiers);
                        }
                    }));
                }
            }
        }
        return tests;
    }

    private static void run(String template, int vectorBytes, Tiers tiers) {
        String text = template.replace("VL", Integer.toString(vectorBytes));
        Inputs inputs = new Inputs();
        inputs.add(new Source("case.s", text));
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

        List<String> faults = notes(text, "fault");
        try {
            session.run(guest::runSequence);
            assertThat(faults).as("the faults that did not happen").isEmpty();
        } catch (Fault fault) {
            assertThat(faults).as(session.explain(fault)).isNotEmpty().allSatisfy(expected -> {
                assertThat(expected).startsWith(fault.kind().exitStatus() + " ");
                assertThat(session.explain(fault)).contains(expected.split(" ", 2)[1]);
            });
        }
        assertThat(faults.size() + notes(text, "expect").size()).isPositive();
        notes(text, "expect").forEach(expected -> check(expected, guest, memory));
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

    private static List<String> notes(String text, String kind) {
        String prefix = "// " + kind + ": ";
        return text.lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }
}
