package hvx.sim.profile;

import hvx.core.api.Target;
import hvx.core.api.TimingModel;
import java.util.Map;

/**
 * The counts of some runs, by packet.
 *
 * @param function the one that was counted, with all that it calls; empty if everything was
 */
public record Recording(
        Tally tally,
        AddressNames names,
        Target target,
        TimingModel model,
        String function,
        Map<Integer, Long> cyclesByThread) {}
