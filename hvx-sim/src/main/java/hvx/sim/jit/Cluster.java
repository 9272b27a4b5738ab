package hvx.sim.jit;

import hvx.sim.memory.Permissions;
import hvx.sim.semantics.Computation;
import hvx.sim.state.CoreState;
import hvx.sim.step.PacketBlock;
import hvx.sim.step.RegisterSteps;
import hvx.sim.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Blocks that are compiled into one method: a hot one, at which it is entered, and those that have run after it. */
public record Cluster(List<PacketBlock> blocks) {
    /** Leaves the JVM room to inline the meanings. */
    public static final int MAX_STEPS = 128;

    public static Cluster around(PacketBlock entry, IntFunction<@Nullable PacketBlock> blockAt, CoreState core) {
        List<PacketBlock> blocks = new ArrayList<>(List.of(entry));
        int steps = entry.steps().size();
        for (int i = 0; i < blocks.size() && !ResidentVectors.suits(entry); i++) {
            for (int address : blocks.get(i).successors()) {
                PacketBlock next = blockAt.apply(address);
                if (next != null
                        && next.compiled == null
                        && !blocks.contains(next)
                        && steps + next.steps().size() <= MAX_STEPS
                        && canCompile(next, core)
                        && !ResidentVectors.suits(next)) {
                    blocks.add(next);
                    steps += next.steps().size();
                }
            }
        }
        return new Cluster(List.copyOf(blocks));
    }

    /** Compiled code would not notice that it had been rewritten, so writable code stays in the interpreter. */
    public static boolean canCompile(PacketBlock block, CoreState core) {
        return block.steps().stream().noneMatch(Step::needsEngine)
                && !core.memory().allows(block.address, 1, Permissions.WRITE)
                && !core.memory().allows(block.end - 1, 1, Permissions.WRITE);
    }

    PacketBlock entry() {
        return blocks.get(0);
    }

    int longestBlock() {
        return blocks.stream().mapToInt(block -> block.length).max().orElseThrow();
    }

    /** Those of its vector operations that the host's vector unit can do. */
    List<Computation> forHost() {
        return blocks.stream()
                .flatMap(PacketBlock::unguardedSteps)
                .flatMap(step -> step instanceof RegisterSteps.ComputeVector compute
                        ? Stream.of(compute.computation())
                        : Stream.empty())
                .distinct()
                .flatMap(each -> KernelVectors.canDo(each) ? Stream.of(each) : each.halves().stream())
                .filter(KernelVectors::canDo)
                .toList();
    }
}
