package hvx.sim.engine;

import hvx.sim.step.PacketBlock;
import java.util.List;

/** Lets several threads take turns on one engine. */
@FunctionalInterface
public interface Scheduler {
    /**
     * Puts the registers of the thread that runs next in place, and {@linkplain Engine#endTurnAfter starts its turn}.
     *
     * @param rest the packets that the last thread has yet to run of its block
     * @return those that the next one had left
     */
    List<PacketBlock.Translation> switchThreads(List<PacketBlock.Translation> rest);
}
