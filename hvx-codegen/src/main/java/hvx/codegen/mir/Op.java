package hvx.codegen.mir;

import hvx.core.ir.Instruction;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.Operand;
import hvx.core.isa.Syntax;
import hvx.core.packet.PacketInstruction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable machine instruction: a row of the table, with an argument for each operand. Ops run one after another,
 * so they use no {@code .new}, {@code .cur} or {@code .tmp} form until they are put in a {@link Bundle}.
 */
public final class Op {
    /** The {@link #packet} of an op that has not been scheduled. */
    public static final int UNSCHEDULED = -1;

    /** The {@link #number} of an op that no checker has seen. */
    public static final int UNNUMBERED = -1;

    private record Notes(
            @Nullable Instruction origin,
            @Nullable OpAccess access,
            boolean isPinned,
            int packet,
            int number,
            @Nullable Op original) {
        static final Notes NONE = new Notes(null, null, false, UNSCHEDULED, UNNUMBERED, null);
    }

    private final Form form;
    private final Arg[] args;
    private final List<Reg> implicitUses;
    private final List<Reg> implicitDefs;
    private final Notes notes;
    private final List<Reg> uses;
    private final List<Reg> defs;

    private Op(Form form, Arg[] args, List<Reg> implicitUses, List<Reg> implicitDefs, Notes notes) {
        this.form = form;
        this.args = args;
        this.implicitUses = implicitUses;
        this.implicitDefs = implicitDefs;
        this.notes = notes;
        this.uses = new ArrayList<>(args.length + implicitUses.size());
        this.defs = new ArrayList<>(1);
        for (int i = 0; i < args.length; i++) {
            if (args[i] instanceof Arg.Tied tied) {
                uses.add(tied.input());
                defs.add(tied.result());
            } else if (args[i] instanceof Reg reg) {
                Operand.Role role = form.operands().get(i).role();
                if (role.reads()) {
                    uses.add(reg);
                }
                if (role.writes()) {
                    defs.add(reg);
                }
            }
        }
        uses.addAll(implicitUses);
        defs.addAll(implicitDefs);
    }

    private Op(Op op, Notes notes) {
        this.form = op.form;
        this.args = op.args;
        this.implicitUses = op.implicitUses;
        this.implicitDefs = op.implicitDefs;
        this.notes = notes;
        this.uses = op.uses;
        this.defs = op.defs;
    }

    /** The arguments follow {@link Form#operands()}, leaving out those that the form fixes. */
    public static Op of(Form form, Arg... given) {
        return new Op(form, complete(form, given), List.of(), List.of(), Notes.NONE);
    }

    /** A move within one class. Most are coalesced away. */
    public static Op copy(Reg to, Reg from) {
        return switch (to.type()) {
            case SCALAR -> of(Forms.MOVE, to, from);
            case VECTOR -> of(Forms.VECTOR_MOVE, to, from);
            case PAIR, VECTOR_PAIR -> combine(to, from.high(), from.low());
            case PREDICATE -> of(Forms.PREDICATE_OR, to, from, from);
            case VECTOR_PREDICATE -> of(Forms.VECTOR_PREDICATE_OR, to, from, from);
            case MODIFIER, CONTROL, CONTROL_PAIR -> throw new IllegalArgumentException(to + " cannot be copied");
        };
    }

    /** Loads a scalar, a pair of them or an aligned vector. The offset is in the form's own measure, or a slot. */
    public static Op load(Reg to, Reg base, Arg offset) {
        return of(Forms.load(element(to)).form(), to, base, offset);
    }

    /** The reverse of {@link #load}. */
    public static Op store(Reg base, Arg offset, Reg from) {
        return of(Forms.store(element(from)).form(), base, offset, from);
    }

    private static Element element(Reg reg) {
        return switch (reg.type()) {
            case SCALAR -> Element.WORD;
            case PAIR -> Element.DOUBLE;
            case VECTOR -> Element.VECTOR;
            default -> throw new IllegalArgumentException(reg + " cannot be loaded or stored");
        };
    }

    /** Builds a pair. It costs nothing when both halves can be computed in place. */
    private static Op combine(Reg pair, Reg high, Reg low) {
        return of(pair.type() == RegClass.PAIR ? Forms.COMBINE : Forms.VECTOR_COMBINE, pair, high, low);
    }

    /** Gives a register an arbitrary value, at no cost. */
    public static Op undefined(Reg reg) {
        return of(Forms.NOP).withImplicit(List.of(), List.of(reg));
    }

    /** The terminator of a hardware loop. It takes no slot. */
    public static Op loopEnd(Reg counter) {
        return of(Forms.NOP).withImplicit(List.of(counter), List.of(counter));
    }

    private static Arg[] complete(Form form, Arg[] given) {
        Arg[] all = new Arg[form.operands().size()];
        int next = 0;
        for (Operand operand : form.operands()) {
            int fixed = operand.field().fixedValue();
            if (operand.field().isFixed()) {
                all[operand.index()] =
                        operand.kind().isRegister() ? Reg.physical(RegClass.of(operand.kind()), fixed) : Arg.imm(fixed);
            } else if (next++ < given.length) {
                all[operand.index()] = given[next - 1];
            }
        }
        if (next != given.length) {
            throw new IllegalArgumentException("'" + form + "' takes " + next + " arguments, not " + given.length);
        }
        return all;
    }

    public Form form() {
        return form;
    }

    public boolean is(Form wanted) {
        return form.equals(wanted);
    }

    public Arg arg(int index) {
        return args[index];
    }

    public Arg arg(Operand operand) {
        return operand.index() < 0 ? Arg.imm(0) : args[operand.index()];
    }

    /** The register that an operand reads, if it reads one. */
    public @Nullable Reg input(Operand operand) {
        Arg arg = arg(operand);
        return arg instanceof Arg.Tied tied
                ? tied.input()
                : arg instanceof Reg reg && operand.role().reads() ? reg : null;
    }

    /** The register that an operand writes, if it writes one. */
    public @Nullable Reg output(Operand operand) {
        Arg arg = arg(operand);
        return arg instanceof Arg.Tied tied
                ? tied.result()
                : arg instanceof Reg reg && operand.role().writes() ? reg : null;
    }

    /** Every register read, the implicit ones last. Callers leave the list as it is. */
    public List<Reg> uses() {
        return uses;
    }

    /** Every register written, the implicit ones last; not those that a callee may clobber. */
    public List<Reg> defs() {
        return defs;
    }

    public List<Reg> implicitUses() {
        return implicitUses;
    }

    public List<Reg> implicitDefs() {
        return implicitDefs;
    }

    /** The IR instruction that it comes from, for source lines and remarks. */
    public @Nullable Instruction origin() {
        return notes.origin;
    }

    public @Nullable OpAccess access() {
        return notes.access;
    }

    public boolean isPinned() {
        return notes.isPinned;
    }

    /** Neighbours with the same number are meant to share a packet. */
    public int packet() {
        return notes.packet;
    }

    /** A call clobbers every register that is not {@linkplain Reg#isCalleeSaved callee-saved}. */
    public boolean isCall() {
        return form.is(HexagonOp.call);
    }

    /** Whether it moves one single register, the first of its uses, to another. */
    public boolean isCopy() {
        return is(Forms.MOVE)
                || is(Forms.VECTOR_MOVE)
                || ((is(Forms.PREDICATE_OR) || is(Forms.VECTOR_PREDICATE_OR)) && args[1].equals(args[2]));
    }

    public boolean namesSlot() {
        return has(Arg.Slot.class);
    }

    public boolean isTied() {
        return has(Arg.Tied.class);
    }

    private boolean has(Class<? extends Arg> kind) {
        for (Arg arg : args) {
            if (kind.isInstance(arg)) {
                return true;
            }
        }
        return false;
    }

    /** A return that drops no frame. */
    public boolean isPlainReturn() {
        return is(Forms.JUMP_REGISTER) && args[0].equals(Reg.LR);
    }

    public boolean isCombine() {
        return is(Forms.COMBINE) || is(Forms.VECTOR_COMBINE);
    }

    public boolean isUndefined() {
        return is(Forms.NOP) && !defs.isEmpty() && uses.isEmpty();
    }

    public boolean isLoopEnd() {
        return is(Forms.NOP) && !uses.isEmpty();
    }

    public boolean isLoopStart() {
        return form.setsUpLoop();
    }

    /** Adds the physical registers that a call or a return reads and writes besides its operands. */
    public Op withImplicit(List<Reg> read, List<Reg> written) {
        return new Op(form, args, List.copyOf(read), List.copyOf(written), notes);
    }

    public Op from(@Nullable Instruction origin) {
        return new Op(
                this, new Notes(origin, notes.access, notes.isPinned, notes.packet, notes.number, notes.original));
    }

    public Op accessing(@Nullable OpAccess access) {
        return new Op(
                this, new Notes(notes.origin, access, notes.isPinned, notes.packet, notes.number, notes.original));
    }

    /** Never removed, and no other op moves past it. */
    public Op pinned() {
        return new Op(this, new Notes(notes.origin, notes.access, true, notes.packet, notes.number, notes.original));
    }

    public Op inPacket(int packet) {
        return new Op(
                this, new Notes(notes.origin, notes.access, notes.isPinned, packet, notes.number, notes.original));
    }

    /** A number by which a checker knows it again after its registers are renamed. */
    public int number() {
        return notes.number;
    }

    public Op numbered(int number) {
        return new Op(
                this, new Notes(notes.origin, notes.access, notes.isPinned, notes.packet, number, notes.original));
    }

    /** The op as it was in SSA form, where each register named one value. It is kept only for debug information. */
    public @Nullable Op original() {
        return notes.original;
    }

    public Op withOriginal(@Nullable Op original) {
        return new Op(
                this, new Notes(notes.origin, notes.access, notes.isPinned, notes.packet, notes.number, original));
    }

    public Op with(Operand operand, Arg arg) {
        Arg[] changed = args.clone();
        changed[operand.index()] = arg;
        return new Op(form, changed, implicitUses, implicitDefs, notes);
    }

    /** The same arguments for a form with the same operands. */
    public Op as(Form variant) {
        return new Op(variant, args, implicitUses, implicitDefs, notes);
    }

    /** Another instruction in this one's stead, with its origin, access and implicit registers. */
    public Op replacedBy(Form other, Arg... given) {
        return new Op(other, complete(other, given), implicitUses, implicitDefs, notes);
    }

    public Op renamed(UnaryOperator<Reg> rename) {
        return renamed(rename, rename);
    }

    public Op renamed(UnaryOperator<Reg> read, UnaryOperator<Reg> written) {
        Arg[] changed = args.clone();
        for (int i = 0; i < args.length; i++) {
            if (args[i] instanceof Arg.Tied tied) {
                changed[i] = new Arg.Tied(written.apply(tied.result()), read.apply(tied.input()));
            } else if (args[i] instanceof Reg reg) {
                changed[i] = (form.operands().get(i).role().writes() ? written : read).apply(reg);
            }
        }
        return new Op(form, changed, renamed(implicitUses, read), renamed(implicitDefs, written), notes);
    }

    private static List<Reg> renamed(List<Reg> regs, UnaryOperator<Reg> rename) {
        return regs.isEmpty() ? regs : regs.stream().map(rename).toList();
    }

    /** Its own, and its extender. */
    public int words() {
        return isExtended() ? 2 : 1;
    }

    /** Whether a constant extender comes before it. */
    public boolean isExtended() {
        for (int i = 0; i < args.length; i++) {
            if (!(args[i] instanceof Reg) && needsExtender(form.operands().get(i), args[i])) {
                return true;
            }
        }
        return form.needsExtender();
    }

    private static boolean needsExtender(Operand operand, Arg arg) {
        if (!operand.field().extendable()) {
            return false;
        } else if (arg instanceof Arg.Imm imm) {
            return !operand.accepts(imm.value());
        } else if (arg instanceof Arg.Symbol symbol && symbol.reach() != Arg.Symbol.Reach.USUAL) {
            return symbol.reach() == Arg.Symbol.Reach.FAR;
        }
        return arg instanceof Arg.Label label
                ? label.isFar()
                : arg instanceof Arg.Symbol && operand.kind() != Operand.Kind.PC_RELATIVE;
    }

    /** The instruction of an allocated op. Symbols and labels have the value 0. */
    public PacketInstruction instruction() {
        int[] values = new int[args.length];
        for (Operand operand : form.operands()) {
            Arg arg = arg(operand) instanceof Arg.Tied tied ? tied.result() : arg(operand);
            if (arg instanceof Reg reg) {
                values[operand.index()] = reg.register().as(operand.kind()).number();
            } else if (arg instanceof Arg.Imm imm) {
                values[operand.index()] = imm.value();
            }
        }
        return new PacketInstruction(form, isExtended(), values);
    }

    @Override
    public String toString() {
        Syntax syntax = form.parsedSyntax();
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Syntax.Mention mention : syntax.mentions()) {
            text.append(syntax.text(), copied, mention.start()).append(arg(mention.operand()));
            copied = mention.end();
        }
        text.append(syntax.text().substring(copied));
        return text
                + (implicitUses.isEmpty() ? "" : " uses " + implicitUses)
                + (implicitDefs.isEmpty() ? "" : " defines " + implicitDefs);
    }
}
