package hvx.codegen.legal;

import static java.util.Objects.requireNonNull;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** What the stages share while they work on one function. */
public final class Legalization {
    private final Function function;
    private final PassContext context;
    private final TypeTable table;
    private final boolean keepsConversions;
    private final Set<Instruction> pinned = new HashSet<>();
    private final Set<String> said = new HashSet<>();
    private final Map<Type, Value> scratch = new HashMap<>();
    private final Map<Class<?>, Integer> valuesAtLastRun = new HashMap<>();

    public Legalization(Function function, PassContext context, boolean hasVectors, boolean keepsConversions) {
        this.keepsConversions = keepsConversions;
        this.function = function;
        this.context = context;
        this.table = new TypeTable(context.target(), hasVectors);
    }

    public Function function() {
        return function;
    }

    public PassContext context() {
        return context;
    }

    public Target target() {
        return context.target();
    }

    /** Whether the back end leaves in the conversions between qfloat operations, which {@code llc} does not. */
    public boolean keepsConversions() {
        return keepsConversions;
    }

    public TypeTable table() {
        return table;
    }

    public int vectorBytes() {
        return target().vectorBytes();
    }

    /** Whether the target has the vector instructions of this version. */
    public boolean isAtLeast(Cpu version) {
        return target().hvx().isAtLeast(version);
    }

    public HvxOps emitterBefore(Instruction position) {
        return HvxOps.before(position, target());
    }

    /** Says a thing once for the function, where it first applies. */
    public void remark(Instruction cause, String text) {
        if (said.add(text)) {
            context.remark(cause, text);
        }
    }

    /** Marks an instruction at a boundary, whose types no later stage may change. */
    public Instruction pin(Instruction instruction) {
        pinned.add(instruction);
        return instruction;
    }

    public boolean isPinned(Instruction instruction) {
        return pinned.contains(instruction);
    }

    /** A snapshot in which every definition comes before its uses, those in phis aside. */
    public MutableList<Instruction> instructionsInOrder() {
        return function.controlFlow().reversePostOrder().flatCollect(Block::instructions, Lists.mutable.empty());
    }

    /** Erases dead code, since stages count the users of a value. Only a stage that added something leaves any. */
    public void sweep() {
        ifGrown(DeadCode.class, () -> DeadCode.eraseFrom(function));
    }

    /** Runs a stage that has nothing to do unless instructions were added since its last run. */
    public void ifGrown(Class<?> stage, Runnable run) {
        if (valuesAtLastRun.getOrDefault(stage, -1) != function.valueIdLimit()) {
            run.run();
            valuesAtLastRun.put(stage, function.valueIdLimit());
        }
    }

    /** Says what becomes of each type that is not legal. */
    public void remarkOnTypes() {
        Set<Type> seen = new HashSet<>();
        for (Instruction instruction : function.instructions()) {
            Type type = instruction.accessedType();
            TypeTable.Action action = table.action(type);
            boolean isNotable = type instanceof Type.Vector
                    ? !new LegalForm(target()).isLegal(type)
                    : action == TypeTable.Action.EXPAND;
            if (seen.add(type) && isNotable && action != TypeTable.Action.LEGAL) {
                remark(instruction, type + " is " + table.describe(type));
            }
        }
    }

    /** Room on the stack for one value. */
    public Value newSlot(Type type) {
        return Builder.before(function.entry().terminator()).allocate(type, slotAlignment(type));
    }

    /** Room on the stack that others share, so what it holds must be read back at once. */
    public Value scratchSlot(Type type) {
        return scratch.computeIfAbsent(type, this::newSlot);
    }

    public int slotAlignment(Type type) {
        return Math.min(Layout.alignment(type), table.hasVectors() ? vectorBytes() : Long.BYTES);
    }

    /** Emits at the first place where the value exists. */
    public Builder after(Local value) {
        if (!(value instanceof Instruction instruction)) {
            return Builder.before(requireNonNull(function.entry().first()));
        } else if (instruction.opcode().kind() == Opcode.Kind.TERMINATOR) {
            return Builder.before(blockOnNormalEdge(instruction).terminator());
        }
        return Builder.after(instruction);
    }

    private Block blockOnNormalEdge(Instruction invoke) {
        Block destination = invoke.blocks().getFirst();
        Block edge = new Block(function, "");
        function.insertBefore(destination, edge);
        Builder.atEndOf(edge, invoke).jump(destination);
        destination.phis().forEach(phi -> phi.replaceBlock(invoke.block(), edge));
        invoke.setBlocks(Lists.immutable.of(edge).newWithAll(invoke.blocks().drop(1)));
        return edge;
    }
}
