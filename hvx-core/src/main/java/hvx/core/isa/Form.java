package hvx.core.isa;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.isa.MemoryAccess.Mode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row of the instruction table. Its syntax is parsed on first use, as most commands need few of the rows. */
public final class Form {
    private final HexagonOp op;
    private final String syntax;
    private final String encoding;
    private final String units;
    private final Unit unit;
    private final Cpu since;
    private final String facts;
    private final int opcode;
    private final int opcodeMask;
    private final List<Form> parts;

    // Immutable, so two threads that race here merely parse twice.
    private @Nullable Signature signature;
    private @Nullable FormKey key;

    private Form(String operation, String syntax, String encoding, String units, Cpu since, String facts) {
        this.op = operation.indexOf(';') < 0 ? HexagonOp.valueOf(operation) : HexagonOp.compound;
        this.syntax = syntax;
        this.encoding = encoding;
        this.units = units;
        this.unit = unitOn(units, Target.DEFAULT.cpu());
        this.since = since;
        this.facts = facts;
        this.opcode = Syntax.mask(encoding, '1');
        this.opcodeMask = opcode | Syntax.mask(encoding, '0');
        this.parts = operation.indexOf(';') < 0 ? List.of() : List.of(part(operation, 0), part(operation, 1));
    }

    /** The cells are operation, syntax, encoding, unit, first version, and perhaps the facts of {@link OperationRow}. */
    static Form of(List<String> row) {
        String facts = row.size() > 5 ? row.get(5) : "";
        return new Form(row.get(0), row.get(1), row.get(2), row.get(3), version(row.get(4)), facts);
    }

    static Cpu version(String cell) {
        return Cpu.valueOf(cell.replace('v', 'V'));
    }

    private Form part(String operation, int which) {
        return new Form(operation.split(";", 2)[which], syntax.split(";", 2)[which].trim(), encoding, units, since, "");
    }

    /** What it computes. Forms that differ only in guard, addressing or packaging share an operation. */
    public HexagonOp op() {
        return op;
    }

    public FormKey key() {
        FormKey known = key;
        if (known == null) {
            known = FormKey.of(op, syntax);
            key = known;
        }
        return known;
    }

    public boolean is(HexagonOp wanted) {
        return op == wanted;
    }

    public boolean is(Variant variant) {
        return key().is(variant);
    }

    public boolean has(Property property) {
        return op.has(property);
    }

    public String syntax() {
        return syntax;
    }

    /** The syntax, with the places of the operands. */
    public Syntax parsedSyntax() {
        return signature().syntax();
    }

    /** Its unit on the default processor. */
    public Unit unit() {
        return unit;
    }

    /** Differs from {@link #unit()} for a few multiplies from v69 on, and for {@code vsat} on v60. */
    public Unit unit(Cpu cpu) {
        return units.indexOf(':') < 0 ? unit : unitOn(units, cpu);
    }

    /** Reads a cell such as {@code VA}, or {@code VX_DV v69:VX} where a later processor has another unit. */
    private static Unit unitOn(String cell, Cpu cpu) {
        int blank = cell.indexOf(' ');
        int colon = cell.indexOf(':');
        if (colon < 0) {
            return Unit.valueOf(cell);
        }
        boolean isLater = cpu.isAtLeast(version(cell.substring(blank + 1, colon)));
        return Unit.valueOf(isLater ? cell.substring(colon + 1) : cell.substring(0, blank));
    }

    /** {@link Unit#slots()}, and the slots that later processors add. */
    public int slots(Cpu cpu) {
        return switch (unit) {
            case J ->
                (op == HexagonOp.jump || (!parts.isEmpty() && parts.get(1).is(Variant.PREDICATED)))
                                && cpu.isAtLeast(Cpu.V62)
                        ? 0b1111
                        : unit.slots();
            case JR -> op == HexagonOp.hintjr && cpu.isAtLeast(Cpu.V73) ? 0b1100 : unit.slots();
            case GATHER, GATHER_DV -> cpu.isAtLeast(Cpu.V68) ? 0b0011 : unit.slots();
            default -> unit.slots();
        };
    }

    public Cpu since() {
        return since;
    }

    public boolean existsOn(Target target) {
        return unit.version(target).isAtLeast(since);
    }

    String facts() {
        return facts;
    }

    /** The two plain forms that a compound stands for; none for any other form. */
    public List<Form> parts() {
        return parts;
    }

    /** Every operand, in the order of first mention. */
    public List<Operand> operands() {
        return signature().syntax().operands();
    }

    /** The operands that the operation writes, an updated address aside. */
    public List<Operand> results() {
        return signature().results();
    }

    /** The operands that the operation reads, in its intrinsic's order; not the guard, address or stored value. */
    public List<Operand> arguments() {
        return signature().arguments();
    }

    public Optional<Guard> guard() {
        return signature().guard();
    }

    public Optional<MemoryAccess> memory() {
        return signature().memory();
    }

    /** Whether its own packet can read its vector result. */
    public boolean forwards() {
        return is(Variant.CURRENT) || is(Variant.TEMPORARY);
    }

    /** The operand that a constant extender widens. */
    public Optional<Operand> extendable() {
        for (Operand operand : operands()) {
            if (operand.field().extendable()) {
                return Optional.of(operand);
            }
        }
        return Optional.empty();
    }

    /** The operand that can hold a symbol. */
    public Optional<Operand> relocated() {
        for (Operand operand : operands()) {
            if (operand.kind() == Operand.Kind.PC_RELATIVE
                    || (operand.field().width() == 16 && !operand.field().signed())) {
                return Optional.of(operand);
            }
        }
        return extendable();
    }

    /** Whether the form holds a whole address, and so comes with an extender whatever the value. */
    public boolean needsExtender() {
        Mode mode = key().mode();
        return mode == Mode.ABSOLUTE || mode == Mode.ABSOLUTE_SET || mode == Mode.SCALED;
    }

    /** Whether it can transfer control. */
    public boolean isBranch() {
        return op == HexagonOp.jump
                || op == HexagonOp.compound
                || op == HexagonOp.call
                || op == HexagonOp.dealloc_return;
    }

    public boolean setsUpLoop() {
        return switch (op) {
            case loop0, loop1, sp1loop0, sp2loop0, sp3loop0 -> true;
            default -> false;
        };
    }

    public boolean isGather() {
        return unit == Unit.GATHER || unit == Unit.GATHER_DV;
    }

    /** Whether it takes its place among a packet's stores. */
    public boolean isStore() {
        return switch (unit) {
            case SCATTER, SCATTER_DV, VSTORE_NEW -> true;
            default -> (has(Property.ACCESS) && has(Property.WRITES)) || op == HexagonOp.allocframe;
        };
    }

    /** The word with every operand and the parse bits zero. */
    public int opcode() {
        return opcode;
    }

    boolean matches(int word) {
        return (word & opcodeMask) == opcode;
    }

    private Signature signature() {
        Signature known = signature;
        if (known == null) {
            known = Signature.of(key(), Syntax.parse(syntax, encoding));
            signature = known;
        }
        return known;
    }

    @Override
    public String toString() {
        return syntax;
    }
}
