package hvx.sim.verify.trial;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Type;
import hvx.sim.interpreter.state.ByteSet;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.memory.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/** What the caller lets the candidate touch beyond what the input does. Each name is as in {@link VtcmPlaces}. */
public record SpareMemory(ImmutableList<Padding> paddings, ImmutableList<Scratch> scratches) {
    public static final SpareMemory NONE = new SpareMemory(Lists.immutable.empty(), Lists.immutable.empty());
    public static final int MOST_BYTES = 1 << 22;

    /** Bytes that may be read around those that the input touches: in one buffer or, without a name, in all. */
    public record Padding(Optional<String> name, int before, int after) {}

    /** Bytes from a pointer on, which may hold anything afterwards. */
    public record Scratch(String name, int bytes) {}

    /** The same for one trial, by address. */
    public static final class Placed {
        private final List<Map.Entry<Region, Padding>> padded = new ArrayList<>();
        /** Where padding lies even if the input touches nothing. */
        private final List<Region> aroundPointers = new ArrayList<>();

        private final List<Region> scratch = new ArrayList<>();

        public boolean isScratch(int address, int size) {
            for (Region region : scratch) {
                if (region.overlaps(address, size)) {
                    return true;
                }
            }
            return false;
        }

        /** Whether some of these bytes are padding, given those that the input touches. */
        public boolean isPadding(int address, int size, ByteSet touched) {
            return aroundPointers.stream().anyMatch(region -> region.overlaps(address, size))
                    || padded.stream().anyMatch(entry -> {
                        Region buffer = entry.getKey();
                        Padding padding = entry.getValue();
                        long from = Math.max(unsigned(buffer.start()), unsigned(address) - padding.after());
                        long to = Math.min(unsigned(buffer.end()), unsigned(address) + size + padding.before());
                        return from < to && touched.containsAny((int) from, (int) (to - from));
                    });
        }

        private static long unsigned(int address) {
            return Integer.toUnsignedLong(address);
        }
    }

    public ImmutableList<String> names() {
        return scratches.collect(Scratch::name).newWithAll(paddings.flatCollect(each -> each.name().stream()
                .toList()));
    }

    public Set<Argument> scratchArguments(Function function) {
        return scratches
                .flatCollect(each ->
                        VtcmPlaces.pointer(function, each.name()).stream().toList())
                .toSet();
    }

    public Placed in(Trial trial, Globals globals) {
        Placed placed = new Placed();
        for (Scratch each : scratches) {
            pointers(trial, Optional.of(each.name()))
                    .forEach(address -> placed.scratch.add(new Region(each.name(), address, each.bytes())));
            variables(globals, each.name())
                    .forEach(all -> placed.scratch.add(
                            new Region(each.name(), all.start(), Math.min(all.size(), each.bytes()))));
        }
        for (Padding each : paddings) {
            pointers(trial, each.name()).forEach(address -> {
                placed.padded.add(Map.entry(trial.buffers.around(address), each));
                placed.aroundPointers.add(new Region("padding", address - each.before(), each.before() + each.after()));
            });
            each.name()
                    .map(name -> variables(globals, name))
                    .orElseGet(() -> Stream.of(new Region("memory", 0, MemoryMap.BUFFERS_END)))
                    .forEach(region -> placed.padded.add(Map.entry(region, each)));
        }
        return placed;
    }

    private static IntStream pointers(Trial trial, Optional<String> name) {
        return name.map(chosen -> VtcmPlaces.pointer(trial.function, chosen).stream())
                .orElseGet(
                        () -> trial.function.arguments().stream().filter(each -> each.type() instanceof Type.Pointer))
                .mapToInt(argument -> (int) trial.arguments().get(argument.id()).number(0, Integer.BYTES))
                .filter(MemoryMap::isBuffer);
    }

    private static Stream<Region> variables(Globals globals, String name) {
        return globals.variables().stream()
                .filter(variable -> variable.global().name().equals(name))
                .map(variable -> new Region(name, variable.address(), variable.size()));
    }
}
