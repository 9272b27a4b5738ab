package hvx.codegen.modulo;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.modulo.Streams.Stream;
import hvx.codegen.schedule.MachineModel;
import hvx.codegen.schedule.MemoryOrder;
import hvx.codegen.schedule.MemoryOrder.Gaps;
import hvx.core.isa.HexagonOp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Tests, ahead of a loop, that no load reads what a store of the last few iterations wrote, so that the loads may
 * overtake those stores. A store still waits for the loads before it, so a loop that works in place passes.
 */
final class OverlapTests {
    /** Keeps the sums of offsets and steps far from overflow. */
    private static final int FARTHEST = 1 << 20;

    private static final int MOST_STORES = 32;

    /** The packets that the tests take besides those that they fill: their latency, and a branch. */
    private static final int DELAY = 3;

    private record Pair(Stream store, Stream load) {
        /** The distances from the store's pointer to the load's, as the loop starts, that make an early pair overlap. */
        @Nullable
        Gaps dangers(MemoryOrder memory, int clearance) {
            int nearest = store.index() < load.index() ? 0 : 1;
            if (nearest > clearance) {
                return null;
            }
            Gaps overlapping = memory.overlapping(store.op(), load.op()).plus(store.offset() - load.offset());
            return overlapping.plus(-nearest * load.step()).union(overlapping.plus(-clearance * load.step()));
        }
    }

    /** The loads that gain the same bytes an iteration on one store pointer share a comparison. */
    private record Race(Reg store, int gain) {}

    private record Field(Gaps dangers, MutableList<Reg> loads) {
        Field union(Field other) {
            return new Field(
                    dangers.union(other.dangers), loads.withAll(other.loads).distinct());
        }
    }

    private final MachineModel model;
    private final MutableList<Pair> pairs;

    private OverlapTests(MachineModel model, MutableList<Pair> pairs) {
        this.model = model;
        this.pairs = pairs;
    }

    /** Null if no vector store holds up a load that a test could free. */
    static @Nullable OverlapTests of(MachineModel model, List<Op> body) {
        MutableList<Stream> streams = Streams.of(body, model.bypasses().pointers())
                .select(stream -> stream.op().access() instanceof OpAccess.Program
                        && Math.abs((long) stream.offset()) + Math.abs((long) stream.step()) < FARTHEST);
        MutableList<Stream> stores = streams.select(stream -> OpEffect.of(stream.op()) == OpEffect.STORE);
        MutableList<Stream> loads = streams.select(stream -> OpEffect.of(stream.op()) == OpEffect.LOAD);
        if (stores.size() > MOST_STORES) {
            return null;
        }
        MutableList<Pair> pairs = stores.flatCollect(store -> loads.collect(load -> new Pair(store, load)))
                .select(pair ->
                        model.memory().needsTest(pair.store().op(), pair.load().op()));
        return pairs.anySatisfy(pair -> pair.store().op().form().unit().isVector())
                ? new OverlapTests(model, pairs)
                : null;
    }

    /** The body, with the tested accesses marked as clear of each other over any pipeline's length. */
    List<Op> cleared(List<Op> body) {
        List<Op> ops = new ArrayList<>(body);
        for (Stream stream : pairs.flatCollect(pair -> List.of(pair.store(), pair.load()))) {
            if (stream.op().access() instanceof OpAccess.Program access) {
                ops.set(stream.index(), stream.op().accessing(access.clearedFor(LoopSearch.MOST_STAGES)));
            }
        }
        return ops;
    }

    int cycles() {
        return LoopGraph.demand(code(model.function().newReg(RegClass.SCALAR), 1))
                        .packets()
                + DELAY;
    }

    /**
     * The last op gives a predicate that holds if all is clear. There are none if no pair is that near.
     *
     * @param clearance how many iterations back a load must be clear of stores
     */
    MutableList<Op> code(Reg trips, int clearance) {
        Map<Race, Field> races = new LinkedHashMap<>();
        for (Pair pair : pairs) {
            Gaps dangers = pair.dangers(model.memory(), clearance);
            if (dangers != null) {
                races.merge(
                        new Race(
                                pair.store().start(),
                                pair.load().step() - pair.store().step()),
                        new Field(dangers, Lists.mutable.of(pair.load().start())),
                        Field::union);
            }
        }
        Writer writer = new Writer(trips);
        races.forEach(writer::test);
        return writer.finish();
    }

    private final class Writer {
        final Reg trips;
        final MutableList<Op> ops = Lists.mutable.empty();
        final MutableList<Reg> verdicts = Lists.mutable.empty();
        int greatestGain;

        Writer(Reg trips) {
            this.trips = trips;
        }

        /** Measures each load from the end of the danger that stays put; the other end moves out by the gain. */
        void test(Race race, Field field) {
            Gaps dangers = field.dangers();
            boolean gains = race.gain() >= 0;
            Reg end = scalar(HexagonOp.A2_addi, race.store(), Arg.imm(gains ? dangers.highest() : dangers.lowest()));
            Reg nearest = fold(
                    RegClass.SCALAR,
                    HexagonOp.A2_minu,
                    field.loads(),
                    load -> gains ? scalar(HexagonOp.A2_sub, end, load) : scalar(HexagonOp.A2_sub, load, end));
            Arg width = Arg.imm(dangers.highest() - dangers.lowest());
            if (race.gain() == 0) {
                verdicts.add(emit(RegClass.PREDICATE, HexagonOp.C2_cmpgtui, nearest, width));
            } else {
                Reg gained = scalar(HexagonOp.M2_mpysip, trips, Arg.imm(Math.abs(race.gain())));
                verdicts.add(emit(
                        RegClass.PREDICATE, HexagonOp.C2_cmpgtu, nearest, scalar(HexagonOp.A2_addi, gained, width)));
                greatestGain = Math.max(greatestGain, Math.abs(race.gain()));
            }
        }

        MutableList<Op> finish() {
            if (greatestGain > 0) {
                // With more trips, what is gained would wrap round.
                verdicts.add(emit(
                        RegClass.PREDICATE, HexagonOp.C4_cmplteui, trips, Arg.imm(Integer.MAX_VALUE / greatestGain)));
            }
            if (verdicts.notEmpty()) {
                fold(RegClass.PREDICATE, HexagonOp.C2_and, verdicts, verdict -> verdict);
            }
            return ops;
        }

        /** As a balanced tree, with each leaf made only when it is needed, since registers may be scarce. */
        Reg fold(RegClass type, HexagonOp operation, MutableList<Reg> values, UnaryOperator<Reg> leaf) {
            int half = values.size() / 2;
            return half == 0
                    ? leaf.apply(values.getOnly())
                    : emit(
                            type,
                            operation,
                            fold(type, operation, values.take(half), leaf),
                            fold(type, operation, values.drop(half), leaf));
        }

        Reg scalar(HexagonOp operation, Reg left, Arg right) {
            return emit(RegClass.SCALAR, operation, left, right);
        }

        Reg emit(RegClass type, HexagonOp operation, Reg left, Arg right) {
            Reg result = model.function().newReg(type);
            ops.add(Op.of(operation.form(), result, left, right));
            return result;
        }
    }
}
