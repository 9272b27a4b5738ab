package hvx.sim.verify.contract;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Looks behind a wrong store for a load that is on the other side of an overlapping store than the input's. */
record MovedLoads(AccessLog input, AccessLog candidate, IntFunction<String> names) {
    private static final int LOADS_EXAMINED = 8;
    private static final int BYTES_EXAMINED = 256;

    /** Takes the store at which the two differ, as each side has it. */
    Optional<String> before(AccessLog.Write wanted, AccessLog.Write found) {
        int inputWrites = input.writes.lastIndexOf(wanted);
        int candidateWrites = candidate.writes.lastIndexOf(found);
        for (AccessLog.Read read : recent(input, inputWrites)) {
            for (int address : writtenBytes(input, read)) {
                AccessLog.Read last = candidate.rereads.asReversed().detect(each -> each.holds(address));
                if (last != null
                        && candidate.lastWriteOf(address, last.writeCount()).isEmpty()) {
                    return Optional.of(describe(address, "before", "after", last));
                }
            }
        }
        for (AccessLog.Read read : recent(candidate, candidateWrites)) {
            for (int address : writtenBytes(candidate, read)) {
                if (input.rereads.noneSatisfy(each -> each.writeCount() <= inputWrites && each.holds(address))) {
                    return Optional.of(describe(address, "after", "before", read));
                }
            }
        }
        return Optional.empty();
    }

    private String describe(int address, String when, String whenWanted, AccessLog.Read read) {
        return "this load reads %s %s it is stored, and the input only %s: %s"
                .formatted(names.apply(address), when, whenWanted, read.place().describe());
    }

    private static List<AccessLog.Read> recent(AccessLog activity, int writeCount) {
        return activity.rereads
                .select(read -> read.writeCount() <= writeCount)
                .reverseThis()
                .take(LOADS_EXAMINED);
    }

    private static int[] writtenBytes(AccessLog activity, AccessLog.Read read) {
        return IntStream.range(0, Math.min(read.size(), BYTES_EXAMINED))
                .map(offset -> read.address() + offset)
                .filter(address ->
                        activity.lastWriteOf(address, read.writeCount()).isPresent())
                .toArray();
    }
}
