package hvx.sim.oracle;

import static hvx.sim.oracle.GuestProgram.TRAMPOLINE;
import static hvx.sim.oracle.GuestProgram.VECTOR_WINDOW;
import static hvx.sim.oracle.GuestProgram.WINDOW;

import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Property;
import hvx.core.isa.Register;
import hvx.core.isa.Unit;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.sim.methods.ScatterGather;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Surrounds a form with what it needs to run: addresses inside the window, a target to branch to, producers of its new
 * values, and the other half of a duplex. {@link GuestProgram} says which registers are free for that. The seed is the
 * form's name, so a new row of the table changes no other form's answers.
 */
final class ProbeBuilder {
    private static final Map<String, Form> FORMS = allForms().collect(Collectors.toMap(Probe::nameOf, form -> form));
    private static final int CIRCLE_BYTES = 24;

    private final Form form;
    private final int variant;
    private final Random random;
    private final List<String> before = new ArrayList<>();
    private final List<String> after = new ArrayList<>();
    private final List<PacketInstruction> higherSlots = new ArrayList<>();
    private final List<PacketInstruction> lowerSlots = new ArrayList<>();
    private PacketInstruction subject;

    private ProbeBuilder(Form form, int variant, Random random) {
        this.form = form;
        this.variant = variant;
        this.random = random;
        this.subject = OperandChoice.instantiate(form, variant, random);
    }

    static Stream<Form> allForms() {
        return InstructionTable.forms().stream();
    }

    static Stream<Probe> probesOf(Form form) {
        Random random = new Random(Probe.nameOf(form).hashCode());
        return IntStream.range(0, OperandChoice.VARIANTS).mapToObj(i -> new ProbeBuilder(form, i, random).build());
    }

    private Probe build() {
        form.memory().ifPresent(this::steerAccess);
        ScatterGather.find(form.op()).ifPresent(this::steerElements);
        prepareOperation();
        produceNewValues();
        consumeForwardedValue();
        completeDuplex();
        for (Operand operand : form.operands()) {
            if (operand.kind() == Kind.PC_RELATIVE) {
                subject = subject.with(operand, packet().bytes() + GuestProgram.SKIPPED_BYTES);
            }
        }
        int trials = trials();
        return new Probe(form, before, packet(), after, random.nextInt(Probe.snapshotOf(form).count - trials), trials);
    }

    private int trials() {
        if (form.unit().isVector()) {
            return form.memory().isPresent() ? 6 : 24;
        }
        return form.op().name().startsWith("F2_") ? 1024 : form.memory().isPresent() ? 16 : 128;
    }

    private Packet packet() {
        List<PacketInstruction> instructions = new ArrayList<>(higherSlots);
        instructions.add(subject);
        instructions.addAll(lowerSlots);
        return Packet.of(instructions, false, false);
    }

    private void steerAccess(MemoryAccess access) {
        MemoryAccess.Address address = access.address();
        if (form.unit().isVector()) {
            steerVector(address.base(), address.mode() == MemoryAccess.Mode.OFFSET ? value(address.offset()) : 0);
            return;
        }
        int target = WINDOW + 24 + (random.nextInt(8) & -access.bytes(0));
        switch (address.mode()) {
            case OFFSET -> set(address.base(), target - value(address.offset()));
            case INDEXED -> {
                set(address.base(), target);
                before.add("%s -= asl(%s,#%d)"
                        .formatted(name(address.base()), name(address.offset()), value(address.third())));
            }
            case SCALED -> {
                set(address.base(), -5);
                subject = subject.with(address.offset(), target + (5 << value(address.third())));
            }
            case ABSOLUTE, ABSOLUTE_SET -> subject = subject.with(address.offset(), target);
            case GLOBAL -> {
                subject = subject.isExtended() ? subject.with(address.offset(), target) : subject;
                setControl(
                        "gp", subject.isExtended() ? random.nextInt() << 6 : WINDOW - (value(address.offset()) & -64));
            }
            case POST_IMMEDIATE, POST_MODIFIER -> set(address.base(), target);
            case BIT_REVERSED -> set(address.base(), (target & 0xffff_0000) | Integer.reverse(target) >>> 16);
            case CIRCULAR_IMMEDIATE, CIRCULAR_MODIFIER -> steerCircle(address, target);
        }
    }

    /** The base keeps its random low bits. */
    private void steerVector(Operand base, int vectors) {
        before.add("%s = and(%1$s,#127)".formatted(name(base)));
        before.add("%s = add(%1$s,##%d)".formatted(name(base), VECTOR_WINDOW + 128 * (3 - vectors)));
    }

    private void steerCircle(MemoryAccess.Address address, int target) {
        int step = random.nextInt(7) - 3;
        set(address.base(), target);
        setControl("cs" + value(address.third()), (target & -8) - 8 * random.nextInt(CIRCLE_BYTES / 8));
        setControl("m" + value(address.third()), step >> 7 << 28 | (step & 0x7f) << 17 | CIRCLE_BYTES);
    }

    /** All offsets fall inside the region, because QEMU does not drop those outside. */
    private void steerElements(ScatterGather elements) {
        List<Operand> arguments = form.arguments();
        int first = elements.isMasked() ? 1 : 0;
        Operand offsets = arguments.get(first + 2);
        set(arguments.get(first), VECTOR_WINDOW + variant);
        setControl("m" + value(arguments.get(first + 1)), 0x1ff + 4);
        before.add("r16 = ##" + (form.syntax().contains("Vv.h") ? 0x01ff_01ff : 0x01ff));
        before.add("v9 = vsplat(r16)");
        subject.register(offsets).parts().forEach(part -> before.add("%s = vand(%1$s,v9)".formatted(part)));
        if (elements.accumulates()) {
            // QEMU rounds the offsets in their own register.
            after.add("r16 = ##" + (elements.elementBytes() == 2 ? 0xfffe_fffe : -4));
            after.add("v9 = vsplat(r16)");
            subject.register(offsets).parts().forEach(part -> after.add("%s = vand(%1$s,v9)".formatted(part)));
        } else if (elements.isGather()) {
            before.add("r16 = ##" + VECTOR_WINDOW);
            lowerSlots.add(instruction("vmem(Rt+#s4) = Os.new", 16, 7, Register.GATHER_RESULT));
        }
    }

    private void prepareOperation() {
        switch ((form.has(Property.HINT) ? HexagonOp.Y2_dczeroa : form.op()).name()) {
            case "jump", "call" -> prepareBranch();
            case "allocframe", "deallocframe", "dealloc_return" -> {
                set(form.arguments().get(0), WINDOW + 32);
                before.add("memw(r17+#36) = ##" + TRAMPOLINE);
            }
            case "loop0", "sp1loop0", "sp2loop0", "sp3loop0" ->
                after.addAll(List.of("r1:0 = c1:0", "r0 = sub(r0,r23)"));
            case "loop1" -> after.addAll(List.of("r1:0 = c3:2", "r0 = sub(r0,r23)"));
            case "C4_addipc" ->
                after.add("%s = sub(%1$s,r23)".formatted(name(form.results().get(0))));
            case "Y2_dczeroa" ->
                form.arguments().stream()
                        .filter(operand -> operand.name().equals("Rs"))
                        .forEach(operand -> set(operand, WINDOW + random.nextInt(64)));
            case "S2_storew_locked", "S4_stored_locked" ->
                before.add("%s_locked(%s)"
                        .formatted(
                                form.syntax().startsWith("memd") ? "r27:26 = memd" : "r26 = memw",
                                name(form.memory().orElseThrow().address().base())));
            case "scatter_release" ->
                steerVector(form.operands().get(0), value(form.operands().get(1)));
            default -> {
                if (form.unit() == Unit.HIST) {
                    prepareHistogram();
                }
            }
        }
    }

    private void prepareBranch() {
        Operand target = form.arguments().get(0);
        if (target.kind() == Kind.SCALAR) {
            set(target, TRAMPOLINE);
        }
        if (form.is(HexagonOp.call)) {
            before.add("r31 = add(r31,r23)");
            after.add("r31 = sub(r31,r23)");
        }
    }

    /** All 32 registers count, so the upper ones are folded into those of the snapshot, each with its own weight. */
    private void prepareHistogram() {
        before.add("r16 = ##" + VECTOR_WINDOW);
        lowerSlots.add(instruction("Vd.tmp = vmem(Rt+#s4)", 8, 16, 1));
        for (int i = 8; i < 32; i++) {
            before.add("v%d = v%d".formatted(i, i % 8));
            after.add("r16 = ##" + 0x0101_0101 * (2 * i + 1));
            after.add("v%d.w += vmpyi(v%d.w,r16.b)".formatted(i % 8, i));
        }
    }

    private void produceNewValues() {
        for (Operand operand : form.operands()) {
            if (operand.isNew() && form.parts().isEmpty()) {
                higherSlots.add(
                        switch (operand.kind()) {
                            case PREDICATE -> instruction("Pd = cmp.gtu(Rs,Rt)", value(operand), 24, 25);
                            case VECTOR -> instruction("Vd = vxor(Vu,Vv)", value(operand), value(operand), 8);
                            default -> instruction("Rd = Rs", value(operand), 24);
                        });
            }
        }
    }

    /** QEMU forwards zero from a load that its predicate cancels, so a consumer is only there when the load happens. */
    private void consumeForwardedValue() {
        if (!form.forwards()) {
            return;
        } else if (form.guard().orElse(null) instanceof Guard.Predicate guard) {
            if (variant % 2 == 0) {
                return;
            }
            before.add("%s = cmp.%s(r0,r0)".formatted(name(guard.predicate()), guard.negated() ? "gt" : "eq"));
        }
        PacketInstruction consumer =
                instruction("Vd = vxor(Vu,Vv)", 9, value(form.results().get(0)), 8);
        (form.memory().isPresent() ? higherSlots : lowerSlots).add(consumer);
        after.add("r16 = ##" + VECTOR_WINDOW);
        after.add("vmem(r16+#0) = v9");
    }

    private void completeDuplex() {
        if (form.unit() == Unit.HALF_A) {
            lowerSlots.add(instruction("duplex Rd = memw(Rs+#u4:2)", 16, 17, 0));
        } else if (form.unit().isDuplexHalf()) {
            higherSlots.add(instruction("duplex Rd = Rs", 16, 17));
        }
    }

    private static PacketInstruction instruction(String name, int... values) {
        return new PacketInstruction(FORMS.get(name), false, values);
    }

    private void set(Operand register, int value) {
        before.add(name(register) + " = ##" + value);
    }

    private void setControl(String register, int value) {
        before.add("r16 = ##" + value);
        before.add(register + " = r16");
    }

    private String name(Operand register) {
        return subject.register(register).toString();
    }

    private int value(Operand operand) {
        return subject.value(operand);
    }
}
