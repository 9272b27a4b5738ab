package hvx.codegen.print;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.elf.BuildAttributes;
import hvx.core.elf.BuildNote;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** What a module's code needs of the machine, and the directives that record it in an object. */
public record ModuleNeeds(IrModule module, TargetOverride override) {
    public TargetOverride assemblerTarget() {
        return new TargetOverride(Optional.of(cpu()), override.vectorBytes());
    }

    private Cpu cpu() {
        return module.definitions()
                .collect(function -> target(function).cpu())
                .maxOptional()
                .orElse(override.applyTo(Target.DEFAULT).cpu());
    }

    /** For other tools. */
    List<String> attributes() {
        Optional<Cpu> hvx = vectorTargets().collect(Target::hvx).maxOptional();
        Map<Integer, Integer> values = BuildAttributes.of(cpu(), hvx);
        if (module.definitions().anySatisfy(function -> function.attributes()
                .value("target-features")
                .orElse("")
                .contains("+hvx-ieee-fp"))) {
            values.put(BuildAttributes.IEEE_VECTORS, 1);
        }
        return values.entrySet().stream()
                .map(each -> ".attribute " + each.getKey() + ", " + each.getValue())
                .toList();
    }

    /** For the simulator. They have no quotes, and leave the current section as it is, so they suit {@code module asm}. */
    public List<String> notes() {
        MutableList<String> lines = Lists.mutable.of(".pushsection " + BuildNote.SECTION, ".p2align 2");
        vectorTargets()
                .collect(Target::vectorBytes)
                .distinct()
                .each(bytes -> lines.add(note(BuildNote.VECTOR_BYTES, bytes)));
        return lines.with(note(BuildNote.UNNAMED_ON_STACK, module.usesMusl() ? 0 : 1))
                .with(".popsection");
    }

    private static String note(BuildNote note, int value) {
        return Lists.mutable
                .withAll(note.words(value))
                .makeString(
                        ".word ",
                        ", ",
                        " // " + note.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    private MutableList<Target> vectorTargets() {
        return module.definitions()
                .select(function -> function.mayUseHvx(override))
                .collect(this::target);
    }

    private Target target(Function function) {
        return override.applyTo(function.statedTarget());
    }
}
