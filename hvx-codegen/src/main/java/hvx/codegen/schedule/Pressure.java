package hvx.codegen.schedule;

import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/**
 * Keeps a schedule of virtual registers from causing spills. It counts the live units at each point of the order in
 * which the ops came, and lets an op overtake others only if the rest of that order then still fits.
 */
public final class Pressure {
    public static final int FILES = 5;
    public static final int SCALARS = 0;
    public static final int VECTORS = 1;

    /** Vectors that are kept in hand, since pairs do not pack perfectly. */
    private static final int KEPT_FOR_PAIRS = 2;

    private static final int[] CAPACITY = {27, 32 - KEPT_FOR_PAIRS, 4, 4, 2};

    private static final int CALLER_SAVED_SCALARS = 16;
    private static final int SLACK = 4;

    /** Where vectors are spilled anyway, a few more cost less than the stalls of an order that nothing may overtake. */
    private static final int MORE_SPILLS = 3;

    /** A unit's value from one write, or from before the region, to its last reader. */
    private static final class Value {
        final int file;
        final int writer;
        final List<Integer> readers = new ArrayList<>(2);
        boolean escapes;

        Value(int file, int writer) {
            this.file = file;
            this.writer = writer;
        }

        int end(int size) {
            return escapes ? size : readers.isEmpty() ? writer + 1 : readers.get(readers.size() - 1);
        }
    }

    private final List<List<Value>> read = new ArrayList<>();
    private final int[][] written;
    /** For each file, the units that are live just before each op. */
    private final int[][] initial;

    private final int[] limits = new int[FILES];
    private final int[] peaks = new int[FILES];

    /** {@code liveAtEnd} counts, for each file, the units that are live at the region's end. */
    Pressure(ScheduleRegion region, int[] liveAtEnd) {
        int size = region.ops().size();
        written = new int[FILES][size];
        initial = new int[FILES][size + 2];
        int[] through = liveAtEnd.clone();
        for (Value value : values(region, through)) {
            initial[value.file][value.writer + 1]++;
            initial[value.file][value.end(size) + 1]--;
        }
        for (int file = 0; file < FILES; file++) {
            int peak = accumulate(initial[file]);
            peaks[file] = peak + through[file];
            limits[file] = limit(file, peak, through[file], file == VECTORS ? spareVectors(region.ops()) : 0);
        }
    }

    /** Takes the most units that the region's own values need, and those that only pass through. */
    private static int limit(int file, int peak, int through, int spare) {
        int room = file == SCALARS && peak + through < CALLER_SAVED_SCALARS
                ? CALLER_SAVED_SCALARS
                : CAPACITY[file] + spare;
        if (peak + through <= room) {
            return room - through;
        } else if (peak <= room) {
            // Values that only pass through are the first to be spilled, and cheaply.
            return Math.min(room, peak + SLACK);
        }
        return file == VECTORS ? peak + MORE_SPILLS : file == SCALARS ? peak : room;
    }

    /** The vectors beyond the capacity that these ops may use, if they name no pair. */
    public static int spareVectors(List<Op> ops) {
        boolean namesPair = ops.stream()
                .flatMap(op -> Stream.concat(op.defs().stream(), op.uses().stream()))
                .anyMatch(reg -> reg.type() == RegClass.VECTOR_PAIR);
        return namesPair ? 0 : KEPT_FOR_PAIRS;
    }

    public static int capacity(int file) {
        return CAPACITY[file];
    }

    /** The virtual units in each file that are live at the end of a block. */
    static int[] liveOut(MachineFunction function, Liveness liveness, MachineBlock block) {
        int[] counts = new int[FILES];
        liveness.liveOut(block).each(unit -> {
            if (unit >= Reg.FIRST_VIRTUAL_UNIT) {
                counts[file(function.reg(unit / 2).type())]++;
            }
        });
        return counts;
    }

    /** The most units of a file that are live at once, in the order in which the ops came. */
    int peak(int file) {
        return peaks[file];
    }

    /** Turns changes into running totals, and returns the greatest. */
    private static int accumulate(int[] counts) {
        int peak = counts[0];
        for (int at = 1; at < counts.length; at++) {
            counts[at] += counts[at - 1];
            peak = Math.max(peak, counts[at]);
        }
        return peak;
    }

    public static int file(RegClass type) {
        return switch (type) {
            case SCALAR, PAIR -> SCALARS;
            case VECTOR, VECTOR_PAIR -> VECTORS;
            case PREDICATE -> 2;
            case VECTOR_PREDICATE -> 3;
            case MODIFIER, CONTROL, CONTROL_PAIR -> 4;
        };
    }

    private List<Value> values(ScheduleRegion region, int[] through) {
        List<Value> all = new ArrayList<>();
        MutableIntObjectMap<Value> current = IntObjectMaps.mutable.empty();
        for (int index = 0; index < region.ops().size(); index++) {
            read.add(new ArrayList<>(3));
            for (int unit : units(region.ops().get(index).uses(), index, -1, current, all)) {
                Value value = current.get(unit);
                if (!read.get(index).contains(value)) {
                    value.readers.add(index);
                    read.get(index).add(value);
                }
            }
            for (int unit : units(region.ops().get(index).defs(), index, index, current, all)) {
                written[current.get(unit).file][index]++;
            }
        }
        current.forEachKeyValue((unit, value) -> {
            through[value.file] -= region.isLiveAtEnd().test(unit) ? 1 : 0;
            value.escapes = region.isLiveAfter(value.writer, unit);
        });
        return all;
    }

    /** The virtual units of some registers. Each gets a new value if it is written, or has none yet. */
    private static int[] units(
            List<Reg> regs, int index, int writer, MutableIntObjectMap<Value> current, List<Value> all) {
        int[] units = new int[2 * regs.size()];
        int count = 0;
        for (Reg reg : regs) {
            for (int unit = reg.unit(); reg.isVirtual() && unit < reg.unit() + reg.units(); unit++) {
                if (writer == index || !current.containsKey(unit)) {
                    all.add(new Value(file(reg.type()), writer));
                    current.put(unit, all.get(all.size() - 1));
                }
                units[count++] = unit;
            }
        }
        return Arrays.copyOf(units, count);
    }

    /** Follows one schedule; {@code isDone} tells the ops that it has placed. */
    final class Gauge {
        private final int[][] live = new int[FILES][];
        private final boolean[] isDone;

        Gauge(boolean[] isDone) {
            this.isDone = isDone;
            Arrays.setAll(live, file -> initial[file].clone());
        }

        /** Whether an op may go before all the ops from {@code front} on. */
        boolean admits(int op, int front) {
            for (int file = 0; file < FILES; file++) {
                for (int at = op; at >= front && written[file][op] > 0; at--) {
                    if (live[file][at] + written[file][op] > limits[file]) {
                        int change = change(file, op, at, front);
                        if (change > 0 && live[file][at] + change > limits[file] && op != front) {
                            return false;
                        }
                    }
                }
            }
            return true;
        }

        void advance(int op, int front) {
            for (int file = 0; file < FILES; file++) {
                for (int at = front; at <= op && written[file][op] > 0; at++) {
                    live[file][at] += written[file][op];
                }
            }
            for (Value value : read.get(op)) {
                for (int at = deadFrom(value, op, front); at <= op; at++) {
                    live[value.file][at]--;
                }
            }
        }

        private int change(int file, int op, int at, int front) {
            int change = written[file][op];
            for (Value value : read.get(op)) {
                change -= value.file == file && deadFrom(value, op, front) <= at ? 1 : 0;
            }
            return change;
        }

        /** The first op before which a value is dead, once one of its readers has gone to the front. */
        private int deadFrom(Value value, int op, int front) {
            if (value.escapes) {
                return Integer.MAX_VALUE;
            }
            for (int i = value.readers.size() - 1; i >= 0 && value.readers.get(i) >= front; i--) {
                int reader = value.readers.get(i);
                if (reader != op && !isDone[reader]) {
                    return reader + 1;
                }
            }
            return front;
        }
    }
}
