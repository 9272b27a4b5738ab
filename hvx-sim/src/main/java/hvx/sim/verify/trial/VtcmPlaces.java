package hvx.sim.verify.trial;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Type;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.memory.Region;
import hvx.sim.memory.Vtcm;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/**
 * What the caller has declared to lie in VTCM.
 *
 * @param names of pointer arguments, which may also be positions, and of global variables
 */
public record VtcmPlaces(ImmutableList<String> names, ImmutableList<Region> ranges) {
    public static final VtcmPlaces NONE = new VtcmPlaces(Lists.immutable.empty(), Lists.immutable.empty());

    public static Optional<Argument> pointer(Function function, String name) {
        return Trial.argument(function, name).filter(argument -> argument.type() instanceof Type.Pointer);
    }

    /** An argument brings all of its buffer. */
    public Vtcm in(Trial trial, Globals globals) {
        Vtcm vtcm = new Vtcm();
        ranges.each(vtcm::declare);
        for (String name : names) {
            pointer(trial.function, name)
                    .map(argument -> (int) trial.arguments().get(argument.id()).number(0, Integer.BYTES))
                    .ifPresent(address -> vtcm.declare(trial.buffers.around(address)));
            globals.variables().stream()
                    .filter(variable -> variable.global().name().equals(name))
                    .forEach(variable -> vtcm.declare(new Region(name, variable.address(), variable.size())));
        }
        return vtcm;
    }
}
