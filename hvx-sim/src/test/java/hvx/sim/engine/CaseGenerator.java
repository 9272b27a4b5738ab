package hvx.sim.engine;

import hvx.core.api.Cpu;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import hvx.core.packet.DecodeException;
import hvx.core.packet.Encoder;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketChecker;
import hvx.core.packet.PacketInstruction;
import hvx.core.packet.SlotAssignment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Makes random legal packets around each form whose behaviour is the engine's and not a meaning's. */
final class CaseGenerator {
    private static final int ATTEMPTS = 200_000;
    private static final String STORE_NEW = "vmem(Rt+#s4) = Os.new";
    private static final Set<String> ENGINE_OPERATIONS = Set.of(
            "jump call loop0 loop1 sp1loop0 sp2loop0 sp3loop0 allocframe deallocframe dealloc_return Y2_dczeroa A2_tfrrcr A2_tfrcrr A4_tfrpcp A4_tfrcpp C4_addipc  V6_vassign"
                    .split(" "));
    private static final List<String> PLAIN_COMPANIONS = List.of(
            "A2_add A2_sub A2_tfr A2_addi A2_addp A2_addsat M2_maci C2_mux C2_cmpeq C2_cmpgt C2_cmpgtui C2_xor A4_addp_c V6_vaddw V6_vaddw_dv V6_vmpyiwb_acc V6_vgtb V6_vmux V6_vshuff V6_vaddcarry V6_valignb V6_vcombine"
                    .split(" "));

    private final Random random;

    private final List<Form> subjects = subjects();
    private final List<Form> companions =
            subjects.stream().filter(form -> !form.unit().isDuplexHalf()).toList();

    CaseGenerator(long seed) {
        random = new Random(seed);
    }

    static List<Form> subjects() {
        return InstructionTable.forms().stream()
                // QEMU has no Z register, and leaves out the post-increment of a release.
                .filter(form ->
                        !Set.of("z", "scatter_release").contains(form.op().name()))
                .filter(form -> form.memory().isPresent()
                        || form.guard().isPresent()
                        || !form.parts().isEmpty()
                        || form.unit().isDuplexHalf()
                        || form.forwards()
                        || form.op().name().matches("V6_v(gather|scatter|hist|whist).*")
                        || ENGINE_OPERATIONS.contains(form.op().name()))
                .toList();
    }

    /** A packet with the form, what the form needs, and up to this many other instructions. */
    PacketCase around(Form form, int others, int seed) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Optional<PacketCase> found = attempt(form, Math.max(0, others - attempt / 300), seed);
            if (found.isPresent()) {
                return found.get();
            }
        }
        throw new IllegalStateException("no legal packet found for " + form);
    }

    private Optional<PacketCase> attempt(Form form, int others, int seed) {
        List<Form> forms = new ArrayList<>(needs(form));
        for (int i = 0; i < others; i++) {
            forms.addAll(random.nextInt(3) == 0 ? needs(pick(companions)) : List.of(plain(pick(PLAIN_COMPANIONS))));
        }
        Collections.shuffle(forms, random);

        CaseDraft draft = new CaseDraft(random);
        boolean gathers = forms.stream().anyMatch(each -> each.op().name().contains("gather"));
        List<PacketInstruction> instructions = forms.stream()
                .map(draft::instantiate)
                .map(each -> gathers ? storingGathered(each) : each)
                .toList();
        Optional<List<PacketInstruction>> arranged =
                SlotAssignment.arrange(instructions, Cpu.V73, random.nextInt(4) == 0);
        if (arranged.isEmpty()) {
            return Optional.empty();
        }
        boolean mayEndLoops = others > 0 && random.nextInt(4) == 0;
        Packet packet =
                Packet.of(arranged.get(), mayEndLoops && random.nextBoolean(), mayEndLoops && random.nextBoolean());
        if (draft.hasConflict || packet.words() > Packet.MAX_WORDS || !isComparable(packet)) {
            return Optional.empty();
        }
        try {
            PacketCase made =
                    new PacketCase(Arrays.stream(Encoder.encode(packet)).boxed().toList(), seed, draft.pins);
            Packet decoded = made.packets().get(0);
            boolean isKept = made.packets().size() == 1
                    && decoded.instructions().stream()
                            .map(PacketInstruction::form)
                            .toList()
                            .equals(arranged.get().stream()
                                    .map(PacketInstruction::form)
                                    .toList());
            return isKept && PacketChecker.check(decoded, Cpu.V73).isEmpty() ? Optional.of(made) : Optional.empty();
        } catch (IllegalArgumentException | DecodeException unencodable) {
            return Optional.empty();
        }
    }

    private static PacketInstruction storingGathered(PacketInstruction instruction) {
        return instruction.form().syntax().equals(STORE_NEW)
                ? instruction.with(instruction.form().memory().orElseThrow().value(), Register.GATHER_RESULT)
                : instruction;
    }

    /** The form, with the producers of its new values, a reader of what it forwards, and the other half of its word. */
    private List<Form> needs(Form form) {
        List<Form> forms = new ArrayList<>(List.of(form));
        for (Operand operand : form.parts().isEmpty() ? form.operands() : List.<Operand>of()) {
            if (operand.isNew()) {
                forms.add(plain(
                        switch (operand.kind()) {
                            case PREDICATE -> pick(List.of("C2_cmpeq", "C2_cmpgt"));
                            case VECTOR -> pick(List.of("V6_vaddw", "V6_vaddw_dv"));
                            default -> pick(List.of("A2_add", "A2_tfr"));
                        }));
            }
        }
        if (form.unit().isDuplexHalf()) {
            forms.add(pick(InstructionTable.duplexHalves()));
        } else if (form.forwards()) {
            forms.add(plain("V6_vaddw"));
        } else if (form.op().name().contains("hist")) {
            forms.add(withSyntax("Vd.tmp = vmem(Rt+#s4)"));
        } else if (form.op().name().contains("gather")) {
            forms.add(withSyntax(STORE_NEW));
        }
        return forms;
    }

    /** Leaves out the packets on which QEMU is known to differ from the hardware. */
    private static boolean isComparable(Packet packet) {
        return QemuErrors.in(packet).isEmpty();
    }

    private Form withSyntax(String syntax) {
        return subjects.stream()
                .filter(form -> form.syntax().equals(syntax))
                .findFirst()
                .orElseThrow();
    }

    private Form plain(String operation) {
        return HexagonOp.valueOf(operation).form();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
