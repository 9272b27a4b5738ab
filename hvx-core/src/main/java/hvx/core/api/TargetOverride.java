package hvx.core.api;

import java.util.Optional;
import java.util.OptionalInt;

/** The parts of the target that the caller fixes, whatever the input says of itself. */
public record TargetOverride(Optional<Cpu> cpu, OptionalInt vectorBytes) {
    public static final TargetOverride NONE = new TargetOverride(Optional.empty(), OptionalInt.empty());

    public static TargetOverride of(Target target) {
        return new TargetOverride(Optional.of(target.cpu()), OptionalInt.of(target.vectorBytes()));
    }

    /** The version of HVX follows the processor, unless the input asks for one older than its own processor. */
    public Target applyTo(Target stated) {
        Target chosen = new Target(cpu.orElse(stated.cpu()), vectorBytes.orElse(stated.vectorBytes()));
        return stated.hvx() == stated.cpu() ? chosen : chosen.withHvxAtMost(stated.hvx());
    }
}
