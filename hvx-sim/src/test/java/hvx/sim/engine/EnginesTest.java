package hvx.sim.engine;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.isa.Form;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.Operand;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketChecker;
import hvx.sim.jit.Tiers;
import hvx.sim.link.Image;
import hvx.sim.link.Linker;
import hvx.sim.machine.Machine;
import hvx.sim.machine.Surroundings;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Permissions;
import hvx.sim.semantics.Computation;
import hvx.sim.simd.Recipe;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs random loops in the interpreter and in each kind of compiled code. They must leave the same state, at any end. */
class EnginesTest {

    /** A page before the end of a chunk, so that accesses span pages and chunks. */
    private static final int SOURCE = 0x5000_f000;

    private static final int DESTINATION = 0x5100_f000;
    private static final int BYTES = 3 * 4096;
    private static final List<Tiers> COMPILING =
            List.of(new Tiers(3, Long.MAX_VALUE), new Tiers(3, 0), new Tiers(0, Long.MAX_VALUE));

    private static final List<Form> COMPUTATIONS = InstructionTable.forms().stream()
            .filter(form -> form.memory().isEmpty()
                    && form.parts().isEmpty()
                    && !form.unit().isDuplexHalf())
            .filter(form -> Computation.find(form.op(), 128).isPresent()
                    && !form.syntax().matches(".*\\.(new|tmp).*"))
            .filter(form -> form.operands().stream()
                    .noneMatch(operand ->
                            operand.kind() == Operand.Kind.CONTROL || operand.kind() == Operand.Kind.CONTROL_PAIR))
            .toList();
    private static final List<Form> WITH_RECIPES = COMPUTATIONS.stream()
            .filter(form -> Computation.find(form.op(), 128)
                    .map(Computation::beforeV79)
                    .filter(each -> Recipe.find(each).isPresent() || each.onlyMoves())
                    .isPresent())
            .toList();

    /** Random instructions leave r20 and above alone. */
    private static final List<String> ACCESSES = List.of(
            "v1 = vmemu(r20++#1)",
            "v2 = vmem(r20+#1)",
            "vmemu(r21++#1) = v0",
            "{ v3.cur = vmem(r20++#1); v0.h = vadd(v3.h,v0.h); vmem(r21++#1) = v0.new }",
            "{ v2.tmp = vmem(r20+#0); v1 = vxor(v1,v2); v0 = v1 }",
            "if (q0) vmem(r21++#1) = v3",
            "if (p1) v0 = vmem(r20++#1)",
            "{ r0 = memub(r20++#3); memb(r21++#5) = r1 }",
            "{ r3:2 = memd(r22++#56); p0 = cmp.gt(r0,r1); if (p0.new) memh(r23++#2) = r2 }",
            "call helper");

    private static final List<String> LOADS = List.of(
            "v1 = vmemu(r20++#1)",
            "{ v0.uw += vrmpy(v1.ub,v2.ub); v2 = vmemu(r20+#1) }",
            "{ v1:0.w += vmpy(v0.h,v3.h); v3 = vmem(r20+#-1) }",
            "{ v0.w = vadd(v0.w,v1.w); v1.w = vsub(v0.w,v1.w); v2 = vmem(r21+#0) }",
            "{ v3.cur = vmem(r20+#0); v0.h = vadd(v3.h,v0.h); v2 = v0 }",
            "{ v2.tmp = vmem(r20+#0); v1 = vxor(v1,v2); v0 = v1 }",
            "if (p1) v0 = vmem(r20++#1)",
            "if (p0) v1 = v2");

    private static final int PLAIN_VECTOR_ACCESSES = 5;

    private final Random random = new Random(7);

    private record Ending(
            String fault, long packets, List<Integer> words, List<Object> vectors, int memory, List<String> accesses) {}

    @Test
    void smallVectorLoopsAgree() {
        List<Ending> endings = new ArrayList<>();
        for (int trial = 0; trial < 60; trial++) {
            String body = String.join(
                    "\n",
                    ACCESSES.get(0),
                    instruction(WITH_RECIPES),
                    ACCESSES.get(random.nextInt(PLAIN_VECTOR_ACCESSES)));
            endings.add(compare(body, trial));
        }
        assertEveryKindOf(endings);
    }

    /** These are small enough to keep their vectors in the host's registers, and to leave what they load in memory. */
    /** A small loop finds all its addresses before each trip. */
    @Test
    void smallLoopsThatComputeTheirAddressesAgree() {
        List<String> addresses = List.of(
                "r5 = add(r20,#100)",
                "r6 = and(r24,#63); r5 = add(r20,r6)",
                "r6 = and(r24,#7); r5 = addasl(r20,r6,#5)",
                "r5 = r20; r20 = add(r20,#-3)",
                "r25 = #1; r5 = add(r20,r25):sat",
                "r5 = r20; if (p1) r5 = add(r5,#64)");
        List<Ending> endings = new ArrayList<>();
        for (int trial = 0; trial < 24; trial++) {
            String store = trial % 4 == 0 ? "; vmemu(r5+#1) = v0" : "";
            String body = addresses.get(trial % addresses.size())
                    + "; v1 = vmemu(r5+#2); v0 = vxor(v0,v2); v2 = vmemu(r5+#0); v3 = vmem(r20++#1); v0.w = vadd(v0.w,v1.w)"
                    + store;
            endings.add(compare(body.replace(';', '\n'), trial));
        }
        assertEveryKindOf(endings);
    }

    @Test
    void smallLoopsThatOnlyLoadAgree() {
        List<Ending> endings = new ArrayList<>();
        for (int trial = 0; trial < 30; trial++) {
            String computesWhatItLoads = "{ v1 = vxor(v1,v2); v3.w = vadd(v3.w,v1.w) }";
            String body = String.join(
                    "\n", LOADS.get(3 + trial % 3), computesWhatItLoads, "v2 = vmemu(r20+#1)", LOADS.get(0));
            endings.add(compare(body, trial / 3 + 10 * (trial % 3)));
        }
        assertEveryKindOf(endings);
    }

    @Test
    void loopsThatPackAndUnpackAgree() {
        for (int trial = 0; trial < 4; trial++) {
            compare("""
                    v1 = vmemu(r20++#1)
                    v3:2.h = vunpack(v1.b)
                    v1.ub = vpack(v1.h,v3.h):sat
                    v1:0.w = vunpack(v1.h)
                    v0.b = vdeale(v0.b,v1.b)
                    v2.h = vpack(v0.w,v2.w):sat
                    vmemu(r21++#1) = v2""", trial);
        }
    }

    /** Here kernels read their operands in memory and write in place, until an instruction without one needs them. */
    @Test
    void loopsThatOnlyLoadAgree() {
        List<Ending> endings = new ArrayList<>();
        for (int trial = 0; trial < 60; trial++) {
            List<String> lines = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                lines.add(LOADS.get(i == 0 ? 0 : random.nextInt(LOADS.size())));
                lines.add(instruction(WITH_RECIPES));
                lines.add(instruction(i == 0 ? COMPUTATIONS : WITH_RECIPES));
            }
            lines.add("{ p2 = tstbit(r24,#1); if (p2.new) jump:t .Lskip }");
            lines.add("vmem(r20+#-1) = v0\nv2 = valign(v1,v3,r4)");
            endings.add(compare(String.join("\n", lines) + "\n.Lskip: v3 = vxor(v3,v1)", trial));
        }
        assertEveryKindOf(endings);
    }

    @Test
    void loopsWithBranchesCallsAndAnyInstructionAgree() {
        List<Ending> endings = new ArrayList<>();
        for (int trial = 0; trial < 60; trial++) {
            List<String> lines = new ArrayList<>();
            for (int label = 0; label < 4; label++) {
                lines.add("{ p2 = tstbit(r%d,#%d); if (p2.new) jump:t .L%d }"
                        .formatted(random.nextInt(4), random.nextInt(8), label));
                IntStream.range(0, 4).forEach(i -> lines.add(instruction(i == 0 ? WITH_RECIPES : COMPUTATIONS)));
                lines.add(".L" + label + ": " + ACCESSES.get(random.nextInt(ACCESSES.size())));
            }
            endings.add(compare(String.join("\n", lines), trial));
        }
        assertEveryKindOf(endings);
    }

    private static void assertEveryKindOf(List<Ending> endings) {
        assertThat(endings)
                .extracting(Ending::fault)
                .anyMatch(String::isEmpty)
                .anyMatch(fault -> fault.contains("unmapped"))
                .anyMatch(fault -> fault.contains("limit"))
                .noneMatch(fault -> fault.contains("illegal"));
    }

    private String instruction(List<Form> forms) {
        while (true) {
            var instruction = new CaseDraft(random).instantiate(forms.get(random.nextInt(forms.size())));
            if (PacketChecker.check(Packet.of(List.of(instruction), false, false), Cpu.V73)
                    .isEmpty()) {
                return instruction.toString();
            }
        }
    }

    private Ending compare(String body, int trial) {
        String text = """
                loop0(.Ltop,#%d)
                .Ltop: %s
                { r24 = add(r24,#1) }:endloop0
                jump .Lend
                helper: allocframe(#8); r0 = add(r0,r24); dealloc_return
                .Lend: nop
                """.formatted(20 + random.nextInt(150), body);
        Target target = new Target(Cpu.V73, trial % 3 == 0 ? 64 : 128);
        Image image = new Linker()
                .add(new Assembler(TargetOverride.of(target)).assemble(new Source("loop.s", text)))
                .link();
        long limit = trial % 5 == 0 ? 40 + random.nextInt(100) : Long.MAX_VALUE;
        Ending expected = run(new Machine(image, target, Surroundings.closed(false)), Tiers.INTERPRETER, trial, limit);
        for (Tiers tiers : COMPILING) {
            assertThat(run(new Machine(image, target, Surroundings.closed(false)), tiers, trial, limit))
                    .as("%s on%n%s", tiers, text)
                    .isEqualTo(expected);
        }
        return expected;
    }

    /** Every other trial runs again under an observer, with the code that the first run compiled. */
    private static Ending run(Machine machine, Tiers tiers, int trial, long limit) {
        machine.useTiers(tiers);
        Ending unobserved = runOnce(machine, trial, limit, List.of());
        if (trial % 2 == 0) {
            return unobserved;
        }
        List<String> accesses = new ArrayList<>();
        machine.memory()
                .observe((kind, address, size, low, high) -> accesses.add(machine.pc() + " " + kind + " " + address));
        return runOnce(machine, trial, limit, accesses);
    }

    private static Ending runOnce(Machine machine, int seed, long limit, List<String> accesses) {
        machine.load();
        machine.scrambleRegisters(seed);
        machine.limitPackets(limit);
        RegisterFile registers = machine.registers();
        for (int start : List.of(SOURCE, DESTINATION)) {
            machine.memory()
                    .map(start, BYTES, Permissions.READ_WRITE, (address, page) -> new Random(address).nextBytes(page));
            registers.setWord(start == SOURCE ? 20 : 21, start + seed);
            registers.setWord(start == SOURCE ? 22 : 23, start);
        }
        String fault = "";
        try {
            machine.runSequence(((Image.Linked) machine.image().start()).firstCode());
        } catch (Fault failure) {
            fault = failure.getMessage() + " " + machine.describePlace();
        }
        return new Ending(
                fault,
                machine.packets(),
                IntStream.rangeClosed(0, Slot.FRAMEKEY)
                        .filter(slot -> slot != Slot.PC)
                        .map(registers::word)
                        .boxed()
                        .toList(),
                List.of(List.of(registers.committed.vectors), List.of(registers.committed.predicates)),
                Arrays.hashCode(machine.memory().peek(DESTINATION, BYTES)),
                accesses);
    }
}
