package hvx.core.asm;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.asm.program.Program;
import hvx.core.elf.BuildAttributes;
import hvx.core.elf.BuildNote;
import hvx.core.elf.Section;
import hvx.core.isa.Form;
import hvx.core.isa.Property;
import hvx.core.packet.PacketInstruction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;

/** What a program needs of the machine: what its source and the caller state, and what its instructions show. */
final class TargetNeeds {

    private final Program program;
    private final TargetOverride target;
    private final List<Form> forms;
    private final Cpu cpu;

    TargetNeeds(Program program, TargetOverride target) {
        this.program = program;
        this.target = target;
        this.forms =
                program.instructions().map(PacketInstruction::form).distinct().toList();
        this.cpu = target.cpu().orElseGet(() -> program.instructions()
                .map(PacketInstruction::since)
                .reduce(stated(BuildAttributes.PROCESSOR).orElse(Target.DEFAULT.cpu()), TargetNeeds::newer));
    }

    /** The processor that the source states, or the default one, unless an instruction needs a newer. */
    Cpu cpu() {
        return cpu;
    }

    /** The sections that record the needs, where the source's own do not. */
    List<Section> sectionsBeside(List<Section> own) {
        List<Section> added = new ArrayList<>();
        if (own.stream().noneMatch(section -> section.name().equals(BuildAttributes.SECTION))) {
            added.add(BuildAttributes.section(attributes()));
        }
        Set<Integer> lengths = BuildNote.VECTOR_BYTES.valuesIn(own);
        if (target.vectorBytes().isPresent()
                ? !lengths.contains(target.vectorBytes().getAsInt())
                : lengths.isEmpty() && hvx().isPresent()) {
            added.add(BuildNote.VECTOR_BYTES.section(target.vectorBytes().orElse(BuildNote.ANY_LENGTH)));
        }
        return added;
    }

    private SortedMap<Integer, Integer> attributes() {
        SortedMap<Integer, Integer> values = BuildAttributes.of(cpu, hvx());
        if (uses(Property.IEEE)) {
            values.put(BuildAttributes.IEEE_VECTORS, 1);
        }
        if (uses(Property.AUDIO)) {
            values.put(BuildAttributes.AUDIO, 1);
        }
        program.attributes.forEach((tag, value) -> {
            // The versions have had their say, and must not fall short of the code.
            if (tag != BuildAttributes.PROCESSOR && (tag != BuildAttributes.HVX || hvx().isEmpty())) {
                values.put(tag, value);
            }
        });
        return values;
    }

    private Optional<Cpu> hvx() {
        Optional<Cpu> stated = stated(BuildAttributes.HVX);
        return forms.stream()
                .filter(form -> form.unit().isVector())
                .map(form -> newer(form.since(), stated.orElse(cpu)))
                .reduce(TargetNeeds::newer)
                .or(() -> stated);
    }

    private boolean uses(Property extension) {
        return forms.stream().anyMatch(form -> form.has(extension));
    }

    private Optional<Cpu> stated(int tag) {
        return Optional.ofNullable(program.attributes.get(tag)).flatMap(Cpu::numbered);
    }

    private static Cpu newer(Cpu one, Cpu other) {
        return one.isAtLeast(other) ? one : other;
    }
}
