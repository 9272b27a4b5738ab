package hvx.cli.random;

import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.sim.api.Buffer;
import hvx.sim.api.Check;
import hvx.sim.api.GuestFault;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import hvx.testkit.program.RandomProgram;
import hvx.testkit.random.Dice;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A few seeded calls of a {@link RandomProgram}, and what its reference leaves in the buffers. */
final class KernelCalls {
    private static final int CALLS = 4;
    private static final long MOST_STEPS = 20_000_000;
    private static final List<String> BUFFERS = List.of("out", "a", "b");
    private static final List<String> CALLEE_SAVED =
            IntStream.range(16, 28).mapToObj(number -> "r" + number).toList();
    private static final byte[] DATA = data();

    private final Target target;
    private final long seed;
    private final List<byte[]> expected;

    KernelCalls(String reference, Target target, long seed) {
        this.target = target;
        this.seed = seed;
        this.expected = buffersAfterCalls(load(new Setup().add(new Source("reference.ll", reference))));
    }

    /** The first way in which machine code does not do the same. */
    Optional<Finding> differenceOf(Setup code) {
        Simulator simulator = load(code);
        CALLEE_SAVED.forEach(register -> simulator.set(register, mark(register)));
        List<byte[]> actual;
        try {
            actual = buffersAfterCalls(simulator);
        } catch (GuestFault fault) {
            return Optional.of(Finding.difference(fault.getMessage()));
        }
        for (int index = 0; index < expected.size(); index++) {
            int at = Arrays.mismatch(expected.get(index), actual.get(index));
            if (at >= 0) {
                String place = "%s[%d]".formatted(BUFFERS.get(index % BUFFERS.size()), at);
                return Optional.of(Finding.difference("call %d leaves %d and not %d in %s"
                        .formatted(index / BUFFERS.size(), actual.get(index)[at], expected.get(index)[at], place)));
            }
        }
        return CALLEE_SAVED.stream()
                .filter(register -> !Arrays.equals(simulator.register(register), mark(register)))
                .map(register -> Finding.difference(register + " is not preserved"))
                .findFirst();
    }

    private static byte[] mark(String register) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(register.hashCode()).array();
    }

    private Simulator load(Setup code) {
        Simulator simulator = code.target(TargetOverride.of(target)).load();
        return simulator.check(Check.BOUNDS).limitPackets(MOST_STEPS).interpretOnly();
    }

    private List<byte[]> buffersAfterCalls(Simulator simulator) {
        Dice dice = Dice.seeded(seed + 1);
        List<byte[]> contents = new ArrayList<>();
        for (int call = 0; call < CALLS; call++) {
            List<Buffer> buffers = new ArrayList<>();
            for (String name : BUFFERS) {
                int start = dice.below(DATA.length - RandomProgram.REACH);
                byte[] bytes = Arrays.copyOfRange(DATA, start, start + RandomProgram.REACH);
                buffers.add(simulator.buffer(name, bytes, dice.oneIn(3) ? 0 : dice.below(128)));
            }
            simulator.call(
                    "kernel", buffers.get(0), buffers.get(1), buffers.get(2), (int) dice.number(), (int) dice.number());
            buffers.forEach(buffer -> contents.add(buffer.bytes()));
        }
        return contents;
    }

    /** Random bytes, and among them the numbers at which comparisons turn. */
    private static byte[] data() {
        ByteBuffer data = ByteBuffer.allocate(4 * RandomProgram.REACH).order(ByteOrder.LITTLE_ENDIAN);
        SplittableRandom random = new SplittableRandom(0);
        while (data.hasRemaining()) {
            long bits = random.nextLong();
            data.putLong(random.nextBoolean() ? bits : Dice.seeded(bits).number());
        }
        return data.array();
    }
}
