package hvx.core.ir;

import static java.util.Objects.requireNonNull;

import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.impl.list.mutable.FastList;
import org.jspecify.annotations.Nullable;

/**
 * One operation in SSA form. Blocks are kept apart from operands: they are a terminator's successors, or a phi's
 * predecessors, one for each operand. A {@code switch} has the operands condition and cases, and the blocks default and
 * targets.
 */
public final class Instruction extends Local {
    /** {@code !tbaa !5} has the kind {@code tbaa} and the node {@code !5}. */
    public record Attachment(String kind, String node) {}

    private final Opcode opcode;
    private final MutableList<Use> uses;
    private ImmutableList<Block> blocks = Lists.immutable.empty();
    private ImmutableSet<Flag> flags = Sets.immutable.empty();
    private Detail detail;
    private ImmutableList<Attachment> attachments = Lists.immutable.empty();
    private ImmutableList<Value.Metadata> debugRecords = Lists.immutable.empty();
    private int line;
    private int column;

    @Nullable
    Block block;

    @Nullable
    Instruction previous;

    @Nullable
    Instruction next;

    /** Makes an instruction of the function that stands in no block yet. */
    public Instruction(Function function, Opcode opcode, Type type, Detail detail, List<? extends Value> operands) {
        super(type, function.newValueId());
        this.opcode = opcode;
        this.detail = detail;
        this.uses = Lists.mutable.withInitialCapacity(operands.size());
        operands.forEach(operand -> uses.add(new Use(this, operand)));
    }

    public Opcode opcode() {
        return opcode;
    }

    public boolean is(Opcode wanted) {
        return opcode == wanted;
    }

    public int operandCount() {
        return uses.size();
    }

    public Value operand(int index) {
        return uses.get(index).value;
    }

    /** A snapshot. */
    public MutableList<Value> operands() {
        MutableList<Value> operands = FastList.newList(uses.size());
        for (int index = 0; index < uses.size(); index++) {
            operands.add(uses.get(index).value);
        }
        return operands;
    }

    /** The operands without the callee. */
    public MutableList<Value> arguments() {
        return is(Opcode.CALL) ? operands().take(operandCount() - 1) : operands();
    }

    public void setOperand(int index, Value value) {
        uses.get(index).set(value);
    }

    public ImmutableList<Block> blocks() {
        return blocks;
    }

    public void setBlocks(ListIterable<Block> blocks) {
        this.blocks = Lists.immutable.withAll(blocks);
        touch();
    }

    public void replaceBlock(Block old, Block replacement) {
        setBlocks(blocks.collect(each -> each.equals(old) ? replacement : each));
    }

    /** For a phi. */
    public void addIncoming(Value value, Block from) {
        uses.add(new Use(this, value));
        setBlocks(blocks.newWith(from));
    }

    /** For a phi: forgets every entry for the block. */
    public void removeIncoming(Block from) {
        for (int index = blocks.size() - 1; index >= 0; index--) {
            if (blocks.get(index).equals(from)) {
                uses.remove(index).unlink();
            }
        }
        setBlocks(blocks.reject(from::equals));
    }

    /** For a phi. */
    public Value incoming(Block from) {
        return operand(blocks.indexOf(from));
    }

    public ImmutableSet<Flag> flags() {
        return flags;
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    public void setFlags(ImmutableSet<Flag> flags) {
        this.flags = flags;
        touch();
    }

    public Detail detail() {
        return detail;
    }

    public <D extends Detail> D detail(Class<D> kind) {
        return kind.cast(detail);
    }

    public void setDetail(Detail detail) {
        this.detail = detail;
        touch();
    }

    /** The function that a direct call names. */
    public Optional<Function> callee() {
        return detail instanceof Detail.Call && uses.getLast().value instanceof Function function
                ? Optional.of(function)
                : Optional.empty();
    }

    /** The name of a direct call's function; empty for any other instruction. */
    public String calleeName() {
        return detail instanceof Detail.Call && uses.getLast().value instanceof Function function
                ? function.name()
                : "";
    }

    /** Whether it calls {@code setjmp} or its like. */
    public boolean returnsTwice() {
        return detail instanceof Detail.Call call
                && (call.function().has("returns_twice")
                        || callee().filter(callee -> callee.attributes().has("returns_twice"))
                                .isPresent());
    }

    /** The intrinsic that it calls; {@link Intrinsic#NONE} for any other instruction. */
    public Intrinsic intrinsic() {
        return identity().intrinsic();
    }

    /** Its opcode, unless it calls an intrinsic. */
    public Operator operator() {
        return callsIntrinsic() ? intrinsic() : opcode();
    }

    /** The Hexagon intrinsic that it calls, if the instruction table has it. */
    public Optional<HexagonOp> hexagonOp() {
        return identity().op();
    }

    public boolean calls(Intrinsic intrinsic) {
        return intrinsic() == intrinsic;
    }

    public boolean calls(HexagonOp op) {
        return hexagonOp().orElse(null) == op;
    }

    public boolean callsAny(Set<HexagonOp> ops) {
        return hexagonOp().isPresent() && ops.contains(hexagonOp().get());
    }

    /** Whether it calls one of LLVM's own intrinsics that has this trait. */
    public boolean has(IntrinsicTrait trait) {
        return intrinsic().has(trait);
    }

    /** Whether it calls a Hexagon intrinsic that has this property. */
    public boolean has(Property property) {
        return hexagonOp().isPresent() && hexagonOp().get().has(property);
    }

    public boolean callsIntrinsic() {
        return !calls(Intrinsic.NONE);
    }

    /** Whether it calls an intrinsic of Hexagon's, scalar or vector, be it in the table or not. */
    public boolean callsHexagon() {
        return calls(Intrinsic.HEXAGON);
    }

    public boolean callsHvx() {
        return identity().vectorBytes() != 0;
    }

    /** Whether it calls the intrinsic between predicates of other lane counts. */
    public boolean recastsPredicate() {
        return calls(HexagonOp.V6_pred_typecast);
    }

    private IntrinsicTable.Identity identity() {
        return detail instanceof Detail.Call && uses.getLast().value instanceof Function function
                ? function.identity()
                : IntrinsicTable.Identity.NONE;
    }

    /** The type of what a load or a store moves. */
    public Type accessedType() {
        return is(Opcode.STORE) ? operand(0).type() : type();
    }

    public ImmutableList<Attachment> attachments() {
        return attachments;
    }

    public Optional<String> attachment(String kind) {
        return attachments.detectOptional(each -> each.kind().equals(kind)).map(Attachment::node);
    }

    /** Its {@code !dbg}, also once it is erased. */
    public DebugNode sourceLocation(MetadataTable metadata) {
        return metadata.node(attachment("dbg").orElse(""));
    }

    public void setAttachments(ImmutableList<Attachment> attachments) {
        this.attachments = attachments;
        touch();
    }

    /** The {@code #dbg_} records that stand just before this instruction. */
    public ImmutableList<Value.Metadata> debugRecords() {
        return debugRecords;
    }

    public void setDebugRecords(ImmutableList<Value.Metadata> debugRecords) {
        this.debugRecords = debugRecords;
    }

    /** In the IR file; 0 if the instruction came from nowhere in it. */
    public int line() {
        return line;
    }

    public int column() {
        return column;
    }

    public void setPosition(int line, int column) {
        this.line = line;
        this.column = column;
    }

    public boolean isPlaced() {
        return block != null;
    }

    public Block block() {
        return requireNonNull(block, "the instruction stands in no block");
    }

    public @Nullable Instruction next() {
        return next;
    }

    public @Nullable Instruction previous() {
        return previous;
    }

    /** Removes the instruction for good. Its debug records pass to the next one. */
    public void erase() {
        if (next != null && debugRecords.notEmpty()) {
            next.debugRecords = debugRecords.newWithAll(next.debugRecords);
        }
        if (successor == null
                && (is(Opcode.BITCAST) || is(Opcode.PTRTOINT) || is(Opcode.INTTOPTR) || is(Opcode.TRUNC))) {
            successor = type() instanceof Type.Vector && !is(Opcode.BITCAST) ? null : operand(0);
        }
        block().unlink(this);
        uses.forEach(Use::unlink);
        uses.clear();
    }

    void touch() {
        if (block != null) {
            block.function().markChanged();
        }
    }
}
