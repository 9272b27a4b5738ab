package hvx.core.api;

import java.util.Optional;
import java.util.OptionalInt;

/** The parts of the target that the caller fixes, whatever the input says of itself. */
public record TargetOverride(Optional<Cpu> cpu, OptionalInt vectorBytes) {
    public static final TargetOverride NONE = new TargetOverride(Optional.empty(), OptionalInt.empty());

    public static TargetOverride of(Target target) {
        return new TargetOverride(Optional.of(target.cpu()), OptionalInt.of(target.vectorBytes()));
    }

    public Target applyTo(Target stated) {
        return new Target(cpu.orElse(stated.cpu()), vectorBytes.orElse(stated.vectorBytes()));
    }
}
