package hvx.sim.verify.trial;

import static hvx.sim.memory.Memory.PAGE_BYTES;

import hvx.core.ir.Type;
import hvx.sim.interpreter.state.ByteSet;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.verify.feedback.NumberType;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ObjIntConsumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;

/**
 * The endless memory that a trial starts with. The input's run completes it as it goes: the first load from a buffer
 * says what type its data has, and numbers are planted where it is about to load them. An epoch is how many unknown
 * calls have changed what they could.
 */
public final class InitialMemory {
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    record Planted(int address, Type type, MarkedBytes value) {}

    /** Settled when a page is first met, since a buffer made there later must not change what the input has read. */
    private record Page(int origin, boolean isExposed) {}

    final long seed;

    private final Factors factors;
    private final Distribution.Bytes fill;
    private final Buffers buffers;
    private final GlobalValues variables;
    private final boolean variesVariables;
    private final MutableList<Planted> planted = Lists.mutable.empty();
    private final MutableIntObjectMap<MutableList<Planted>> plantedByPage = IntObjectMaps.mutable.empty();
    private final MutableIntObjectMap<NumberType> lanes = IntObjectMaps.mutable.empty();
    private final MutableIntObjectMap<Page> pages = IntObjectMaps.mutable.empty();
    private final MutableIntSet variedPages = IntSets.mutable.empty();

    InitialMemory(Factors factors, TrialPlan plan, Buffers buffers, GlobalValues variables) {
        TrialPlan.Setting filling = plan.of(factors.fill);
        this.seed = filling.seed();
        this.factors = factors;
        this.fill = (Distribution.Bytes) filling.option().draw;
        this.buffers = buffers;
        this.variables = variables;
        this.variesVariables =
                !variables.isEmpty() && plan.of(factors.variation).option().draw.equals(new Distribution.Varying(true));
    }

    static long mix(long number) {
        return Long.rotateLeft(number * GOLDEN_RATIO, 29) * GOLDEN_RATIO;
    }

    /** How the trial's data is drawn. */
    Distribution.Bytes fill() {
        return fill;
    }

    List<Planted> planted() {
        return planted.asUnmodifiable();
    }

    /** Says what the data around an address may be, unless that is settled. */
    void expect(int address, List<NumberType> likely) {
        laneOf(originOf(address & -PAGE_BYTES), likely);
    }

    void plant(int address, Type type, MarkedBytes value) {
        Planted entry = new Planted(address, type, value);
        planted.add(entry);
        plantedByPage
                .getIfAbsentPut(address & -PAGE_BYTES, Lists.mutable::empty)
                .add(entry);
    }

    /** Whether this byte belongs to a variable that may hold anything in this trial. */
    public boolean isFreeVariable(int address) {
        return variesVariables
                && variables.at(address).filter(GlobalValues.Varied::isFree).isPresent();
    }

    boolean hasVariedVariables() {
        return variedPages.notEmpty();
    }

    /** Whether an unknown call may change something in this page. */
    public boolean isExposed(int page) {
        return MemoryMap.isProgram(page)
                ? variesVariables && variables.in(page, PAGE_BYTES).stream().anyMatch(GlobalValues.Varied::isExposed)
                : pageAt(page).isExposed();
    }

    /** Fills a page as it stands, unwritten, but for the program's own code and variables. */
    public void fillPage(int page, int epoch, byte[] bytes) {
        generate(page, pageAt(page).isExposed() ? epoch : 0, bytes);
    }

    /** Gives the bytes and the address of each piece of a variable in the page that this trial varies. */
    void varyVariables(int page, int epoch, ObjIntConsumer<byte[]> poke) {
        if (!variesVariables) {
            return;
        }
        byte[][] byExposure = {new byte[PAGE_BYTES], new byte[PAGE_BYTES]};
        generate(page, 0, byExposure[0]);
        generate(page, epoch, byExposure[1]);
        for (GlobalValues.Varied variable : variables.in(page, PAGE_BYTES)) {
            int from = Math.max(0, variable.address() - page);
            int to = Math.min(PAGE_BYTES, variable.address() + variable.size() - page);
            variedPages.add(page);
            if (variable.isFree()) {
                poke.accept(Arrays.copyOfRange(byExposure[variable.isExposed() ? 1 : 0], from, to), page + from);
            } else if (to - from == variable.size()) {
                SplittableRandom random = new SplittableRandom(seed + variable.address());
                StridedRange values =
                        variable.values().get(random.nextInt(variable.values().size()));
                poke.accept(MarkedBytes.of(values.pick(random), variable.size()).bytes(), variable.address());
            }
        }
    }

    /** Does the same for every page that the input's run has touched. */
    public void varyVariables(ObjIntConsumer<byte[]> poke) {
        for (int page : variedPages.toSortedArray()) {
            varyVariables(page, 0, poke);
        }
    }

    /** Changes an exposed page as an unknown call does: in the data that the function has not written. */
    public void disturb(int page, int epoch, byte[] bytes, ByteSet written) {
        byte[] fresh = bytes.clone();
        if (MemoryMap.isProgram(page)) {
            varyVariables(page, epoch, (piece, at) -> System.arraycopy(piece, 0, fresh, at - page, piece.length));
        } else {
            fillPage(page, epoch, fresh);
        }
        for (int offset = 0; offset < PAGE_BYTES; offset += Long.SIZE) {
            for (long kept = written.bitsAt(page + offset); kept != 0; kept &= kept - 1) {
                int at = offset + Long.numberOfTrailingZeros(kept);
                fresh[at] = bytes[at];
            }
        }
        System.arraycopy(fresh, 0, bytes, 0, PAGE_BYTES);
    }

    private void generate(int page, int epoch, byte[] bytes) {
        long pageSeed = seed ^ mix(page + ((long) epoch << Integer.SIZE));
        int origin = originOf(page);
        // In half the trials all buffers hold the same few values.
        long bufferSeed = (seed & 1) == 0 ? seed : seed ^ mix(origin & -Buffers.REACH);
        NumberType lane = laneOf(origin, factors.lanes.all());
        fill.fill(factors.corners(lane), bufferSeed, pageSeed, bytes, Math.floorMod(page - origin, lane.bytes()));
        for (Planted each : plantedByPage.getIfAbsent(page, Lists.mutable::empty)) {
            System.arraycopy(
                    each.value().bytes(),
                    0,
                    bytes,
                    each.address() - page,
                    each.value().size());
        }
    }

    /** Where the lanes of a page are counted from. */
    private int originOf(int page) {
        return pageAt(page).origin();
    }

    private Page pageAt(int page) {
        return pages.getIfAbsentPut(
                page, () -> new Page(buffers.pointerAt(page).orElse(page), buffers.isExposed(page)));
    }

    private NumberType laneOf(int origin, List<NumberType> likely) {
        return lanes.getIfAbsentPut(
                origin, () -> likely.get(Math.floorMod(mix(seed + (origin & -Buffers.REACH)) >> 20, likely.size())));
    }
}
