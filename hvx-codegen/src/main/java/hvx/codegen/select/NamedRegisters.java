package hvx.codegen.select;

import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.select.value.Selection;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Register;
import java.util.Locale;
import java.util.Set;

/**
 * Selects the reads and writes of a global register variable. A function that names a general register leaves it alone
 * otherwise, and neither saves nor restores it.
 */
record NamedRegisters(Selection selection) {
    private static final Set<Kind> SCALAR_KINDS =
            Set.of(Kind.SCALAR, Kind.SCALAR_PAIR, Kind.PREDICATE, Kind.MODIFIER, Kind.CONTROL, Kind.CONTROL_PAIR);

    Reg read(Instruction call) {
        Reg named = named(call, call.type());
        Reg result = selection.fresh(named.units() == 2 ? RegClass.PAIR : RegClass.SCALAR);
        if (named.type() == RegClass.PREDICATE || named.type() == RegClass.MODIFIER) {
            // These belong to the allocator, which must see them begin somewhere.
            selection.emit(Op.undefined(named).pinned());
        }
        return selection.pin(
                switch (named.type()) {
                    case PREDICATE -> Op.of(HexagonOp.C2_tfrpr.form(), result, named);
                    case CONTROL, MODIFIER -> Op.of(HexagonOp.A2_tfrcrr.form(), result, named);
                    case CONTROL_PAIR -> Op.of(HexagonOp.A4_tfrcpp.form(), result, named);
                    default -> Op.copy(result, named);
                });
    }

    void write(Instruction call) {
        Reg named = named(call, call.operand(1).type());
        if (named.low().toString().matches("pc|upcycle..|utimer..")) {
            throw selection.refusal(named + " cannot be written");
        }
        Reg value = selection.reg(call.operand(1));
        selection.pin(
                switch (named.type()) {
                    case PREDICATE -> Op.of(HexagonOp.C2_tfrrp.form(), named, value);
                    case CONTROL, MODIFIER -> Op.of(HexagonOp.A2_tfrrcr.form(), named, value);
                    case CONTROL_PAIR -> Op.of(HexagonOp.A4_tfrpcp.form(), named, value);
                    default -> Op.copy(named, value);
                });
    }

    private Reg named(Instruction call, Type type) {
        String node = call.operand(0) instanceof Value.Metadata metadata
                ? metadata.pieces().makeString("").strip()
                : "";
        String name =
                selection.symbols().module().metadata().text(node).orElse(node).replaceAll("(?s)^[^\"]*\"|\".*", "");
        Reg named = Register.named(name.toLowerCase(Locale.ROOT))
                .filter(register -> SCALAR_KINDS.contains(register.kind())
                        && !register.toString().matches("p3:0|c5:4"))
                .map(Reg::of)
                .filter(reg -> selection.classOf(type) == (reg.units() == 2 ? RegClass.PAIR : RegClass.SCALAR))
                .orElseThrow(
                        () -> selection.refusal("no register named '" + name + "' holds a variable of type " + type));
        for (int part = 0; part < named.units() && named.type().single() == RegClass.SCALAR; part++) {
            if (!selection.function().reserved().contains(named.part(part))) {
                selection.function().reserved().add(named.part(part));
            }
        }
        return named;
    }
}
