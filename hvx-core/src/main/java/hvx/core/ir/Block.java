package hvx.core.ir;

import static java.util.Objects.requireNonNull;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** A basic block: phis, other instructions, then one terminator. */
public final class Block {
    private final Function function;
    private final int id;
    private final String name;
    private @Nullable Instruction first;
    private @Nullable Instruction last;
    private boolean addressTaken;

    @Nullable
    Block previous;

    @Nullable
    Block next;

    /** Makes a block that {@link Function#append} or {@link Function#insertBefore} has yet to place. */
    public Block(Function function, String name) {
        this.function = function;
        this.id = function.newBlockId();
        this.name = name;
    }

    public Function function() {
        return function;
    }

    /** Dense within the function, and never reused. */
    public int id() {
        return id;
    }

    /** Follows the rules of {@link Local#name}. */
    public String name() {
        return name;
    }

    /** Whether a {@code blockaddress} names the block, which must then stay in its place. */
    public boolean isAddressTaken() {
        return addressTaken;
    }

    public void markAddressTaken() {
        addressTaken = true;
    }

    public @Nullable Instruction first() {
        return first;
    }

    /** A snapshot, so the block may be edited while it is walked. */
    public MutableList<Instruction> instructions() {
        MutableList<Instruction> all = Lists.mutable.empty();
        for (Instruction each = first; each != null; each = each.next) {
            all.add(each);
        }
        return all;
    }

    public MutableList<Instruction> phis() {
        MutableList<Instruction> phis = Lists.mutable.empty();
        for (Instruction each = first; each != null && each.is(Opcode.PHI); each = each.next) {
            phis.add(each);
        }
        return phis;
    }

    public Instruction terminator() {
        return requireNonNull(last, "the block is empty");
    }

    public ImmutableList<Block> successors() {
        return terminator().blocks();
    }

    /** Puts the instruction before {@code position}, or at the end for null, taking it from wherever it stood. */
    public void insert(Instruction instruction, @Nullable Instruction position) {
        if (instruction.block != null) {
            instruction.block.unlink(instruction);
        }
        instruction.block = this;
        join(position == null ? last : position.previous, instruction);
        join(instruction, position);
    }

    void unlink(Instruction instruction) {
        join(instruction.previous, instruction.next);
        instruction.block = null;
        instruction.previous = null;
        instruction.next = null;
    }

    private void join(@Nullable Instruction before, @Nullable Instruction after) {
        if (before == null) {
            first = after;
        } else {
            before.next = after;
        }
        if (after == null) {
            last = before;
        } else {
            after.previous = before;
        }
        function.markChanged();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return "%" + (name.isEmpty() ? "." + id : name);
    }
}
