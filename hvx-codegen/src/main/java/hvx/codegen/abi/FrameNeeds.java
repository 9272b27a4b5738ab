package hvx.codegen.abi;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.abi.ArgumentPlaces;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/** What selection asks of a function's stack frame, which is laid out only when registers have been allocated. */
public final class FrameNeeds {
    /** Points at the over-aligned slots of a frame whose stack pointer moves. */
    public static final Reg BASE = Reg.physical(RegClass.SCALAR, 27);

    private static final int MOST_VARIABLE_BYTES = 1 << 28;

    private final MachineFunction function;
    private final FrameSlot incoming;
    private final FrameSlot aboveOutgoing;
    private ListIterable<Arg.Slot> unnamedArguments = Lists.immutable.empty();
    private Optional<FrameSlot> canary = Optional.empty();
    private @Nullable FrameLayout layout;
    private @Nullable FrameSlot saveArea;
    private double variableBytes;
    private int outgoingBytes;
    private int alignment = Long.BYTES;
    private boolean isDynamic;
    private boolean isObserved;
    private boolean outlivesCalls;
    private boolean isForgone;

    public FrameNeeds(MachineFunction function) {
        this.function = function;
        this.incoming = function.newSlot(0, 1, false);
        this.aboveOutgoing = function.newSlot(0, 1, false);
    }

    /** Stands for the arguments that the caller put on the stack. */
    public FrameSlot incoming() {
        return incoming;
    }

    /** Stands for the first byte above the arguments of this function's own calls, where a dynamic allocation lies. */
    public FrameSlot aboveOutgoing() {
        return aboveOutgoing;
    }

    /** The pointers with which a {@code va_list} starts. */
    public ListIterable<Arg.Slot> unnamedArguments() {
        return unnamedArguments;
    }

    public void setUnnamedArguments(ListIterable<Arg.Slot> unnamedArguments) {
        this.unnamedArguments = unnamedArguments;
    }

    /** Counts a variable, and returns whether the variables so far keep within 256 MiB. */
    public boolean admits(double bytes) {
        variableBytes += bytes;
        return variableBytes <= MOST_VARIABLE_BYTES;
    }

    public void makeRoomFor(ArgumentPlaces call) {
        outgoingBytes = Math.max(outgoingBytes, call.paddedStackBytes());
        alignment = Math.max(alignment, call.stackAlignment());
    }

    /** Notes that the body moves the stack pointer, and needs it to stay a multiple of this. */
    public void makeDynamic(int boundary) {
        if (!isDynamic) {
            function.reserved().add(BASE);
        }
        isDynamic = true;
        alignment = Math.max(alignment, boundary);
    }

    /** Notes the slot in which a stack protector keeps its copy of the guard. */
    public void protectWith(FrameSlot slot) {
        canary = Optional.of(slot);
    }

    Optional<FrameSlot> canary() {
        return canary;
    }

    /** Notes that the body reads the frame pointer. */
    public void observe() {
        isObserved = true;
    }

    /** Notes that any callee may come back to the frame, as by {@code longjmp}. */
    public void keepToTheEnd() {
        outlivesCalls = true;
    }

    public boolean outlivesCalls() {
        return outlivesCalls;
    }

    /** Notes that the function is {@code naked}: its inline assembly does all that the ABI asks. */
    public void forgo() {
        isForgone = true;
    }

    /** Where a slot lies while the frame is open, once that is laid out. */
    public Optional<FrameLayout.Place> placeOf(FrameSlot slot) {
        return layout == null ? Optional.empty() : layout.find(slot);
    }

    /** Whether it is the slot of the callee-saved pairs, in which they lie in order down from the frame pointer. */
    public boolean isSaveArea(FrameSlot slot) {
        return slot.equals(saveArea);
    }

    void settle(FrameLayout settled, FrameSlot saved) {
        layout = settled;
        saveArea = saved;
    }

    boolean isForgone() {
        return isForgone;
    }

    int outgoingBytes() {
        return outgoingBytes;
    }

    int alignment() {
        return alignment;
    }

    public boolean isDynamic() {
        return isDynamic;
    }

    boolean isRequired() {
        return isDynamic || isObserved || outlivesCalls;
    }
}
