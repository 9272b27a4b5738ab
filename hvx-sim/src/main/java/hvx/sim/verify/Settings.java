package hvx.sim.verify;

import hvx.core.api.TargetOverride;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * What the caller asks of a check.
 *
 * @param functions those to check; empty for all
 * @param bounds by the argument's name or position
 */
public record Settings(
        TargetOverride target,
        int trials,
        long seed,
        long stepLimit,
        OptionalDouble tolerance,
        List<String> functions,
        Map<String, Span> bounds) {}
