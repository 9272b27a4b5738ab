package hvx.prove.path;

import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/** The input or the candidate, as code that can be run on symbols. */
public abstract sealed class Side permits IrSide, MachineSide {
    /** A way on from a place. */
    record Way(BitVector condition, PathState next) {}

    private static final int MOST_STACK_BYTES = 1 << 20;

    private final SymbolicCall call;
    private final boolean isInput;
    private final ConstantMemory constants;
    private final Map<Object, OuterLoop> outerLoops = new HashMap<>();
    private @Nullable ImmutableList<BitVector> inEveryRow;
    private Set<Space> unsteady = Set.of();
    private FinalBytes finalBytes = new FinalBytes(space -> false);

    Side(SymbolicCall call, boolean isInput) {
        this.call = call;
        this.isInput = isInput;
        this.constants = new ConstantMemory(call);
    }

    public abstract PathState start();

    /** Runs what stands at the state's place, which changes the state, and gives the ways on. Just one of them is taken. */
    abstract List<Way> run(PathState state);

    /** The same, without the ways that are never taken, and with those joined that soon meet again. */
    List<Way> step(PathState state) {
        return Rejoining.of(
                state,
                run(state).stream().filter(way -> !way.condition().isZero()).toList());
    }

    /** Mostly grows along any way that does not lead back. */
    abstract long rank(Object place);

    /** Whether a way leads back to this place. */
    abstract boolean startsLoop(Object place);

    /** Whether to run one row of the loop that starts here, which is the first on its path. */
    boolean goesByRows(Object place) {
        return inEveryRow != null;
    }

    /** It is the same on every path, or one row could assume what the row before has not shown. */
    OuterLoop outerLoop(Explorer.Judge judge, PathState entry, ImmutableList<BitVector> facts) {
        return outerLoops.computeIfAbsent(
                entry.place, absent -> new OuterLoop(judge, entry, Objects.requireNonNullElse(inEveryRow, facts)));
    }

    /** Says that the input has run one row, if it has. */
    public void setInEveryRow(Optional<ImmutableList<BitVector>> facts) {
        inEveryRow = facts.orElse(null);
    }

    abstract String describe(Object place);

    abstract boolean isIr();

    /** What has been returned, as a row for each leaf of the result's type. It may add to the state's news. */
    abstract List<LaneRow> result(PathState returned);

    /** How many bytes above the stack pointer at the start hold arguments. */
    int incomingBytes() {
        return 0;
    }

    SymbolicCall call() {
        return call;
    }

    boolean isInput() {
        return isInput;
    }

    ConstantMemory constants() {
        return constants;
    }

    /** Says in which spaces a byte that the input does not touch may change while the function runs. */
    public void setUnsteady(Set<Space> spaces) {
        unsteady = spaces;
    }

    public void setFinalBytes(FinalBytes allowed) {
        finalBytes = allowed;
    }

    public FinalBytes finalBytes() {
        return finalBytes;
    }

    boolean isSteady(Space space) {
        return !unsteady.contains(space);
    }

    Space spaceOf(BitVector address) {
        return constants.seemsToHold(address) ? Space.CONSTANTS : call.guessSpace(address);
    }

    Happening.Access access(
            Space space, BitVector address, BitVector size, BitVector happens, boolean isWhole, String where) {
        return new Happening.Access(space, address, size, happens, isWhole, null, null, where);
    }

    /** For the stack and the constants. The memory contract does the same for the other spaces. */
    BitVector keepsToItsSpace(Happening.Access access) {
        if (access.space().equals(Space.CONSTANTS)) {
            return constants.holds(access.address(), access.size());
        } else if (access.space().equals(Space.STACK)) {
            BitVector room = call.stackPointer.plus(incomingBytes()).minus(access.address());
            return room.below(MOST_STACK_BYTES).and(room.below(access.size()).not());
        }
        return call.all.truth(!call.dependsOnStack(access.address()));
    }
}
