package hvx.codegen.select;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.select.value.ConstantSelector;
import hvx.codegen.select.value.Selection;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.MemoryAccess.Mode;
import hvx.core.isa.Property;
import hvx.core.isa.Register;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Selects the intrinsics for circular and bit-reversed addressing, which give the advanced pointer last.
 *
 * <pre>
 * L2_loadri_pci(pointer, step, modifier, start)     S2_storeri_pci(pointer, step, modifier, value, start)
 * L2_loadri_pcr(pointer, modifier, start)           S2_storeri_pcr(pointer, modifier, value, start)
 * L2_loadri_pbr(pointer, modifier)                  S2_storeri_pbr(pointer, value, modifier)
 * circ_ldw(pointer, destination, modifier, step)    circ_stw(pointer, value, modifier, step)
 * </pre>
 */
record CircularAccesses(Selection selection) {

    private static final Reg MODIFIER = Reg.physical(RegClass.MODIFIER, 0);
    private static final Reg START = Reg.of(Register.named("cs0").orElseThrow());

    List<Reg> select(HexagonOp op, ListIterable<Value> operands) {
        Form form = op.form();
        MemoryAccess access = form.memory().orElseThrow();
        boolean loads = !form.isStore();
        boolean isOldest = op.has(Property.NO_START);
        String roles = isOldest ? "pvmi" : roles(access.address().mode(), loads);
        if (roles.length() != operands.size()) {
            throw selection.refusal("it takes " + roles.length() + " arguments, not " + operands.size());
        }

        Reg value = loads
                ? selection.fresh(RegClass.of(access.value().kind()))
                : selection.as(RegClass.of(access.value().kind()), selection.reg(operands.get(roles.indexOf('v'))));
        Reg pointer = selection.fresh(RegClass.SCALAR);
        MutableList<Arg> arguments = Lists.mutable.of(new Arg.Tied(pointer, selection.reg(operands.getFirst())));
        if (roles.contains("i")) {
            arguments.add(step(operands.get(roles.indexOf('i')), access));
        }
        arguments.with(MODIFIER).add(loads ? 0 : arguments.size(), value);
        set(MODIFIER, operands.get(roles.indexOf('m')));
        List<Reg> start = roles.contains("s") ? List.of(START) : List.of();
        start.forEach(control -> set(control, operands.getLast()));
        selection.emit(Op.of(form, arguments.toArray(new Arg[0]))
                .withImplicit(start, List.of())
                .pinned());
        if (loads && isOldest) {
            deliver(value, access.bytes(0), operands.get(1));
        }
        return loads && !isOldest ? List.of(value, pointer) : List.of(pointer);
    }

    private Arg step(Value given, MemoryAccess access) {
        int step = (int) ConstantSelector.bits(given).orElse(Integer.MAX_VALUE);
        if (!requireNonNull(access.address().offset()).accepts(step)) {
            throw selection.refusal("its step must be a constant from -8 to 7 elements");
        }
        return Arg.imm(step);
    }

    private void deliver(Reg value, int size, Value destination) {
        Form store = Forms.store(Element.of(size, false)).form();
        selection.emit(Op.of(store, selection.reg(destination), Arg.imm(0), value));
    }

    /** A letter for each argument: pointer, immediate step, modifier, value or destination, start. */
    private static String roles(Mode mode, boolean loads) {
        return switch (mode) {
            case CIRCULAR_IMMEDIATE -> loads ? "pims" : "pimvs";
            case CIRCULAR_MODIFIER -> loads ? "pms" : "pmvs";
            default -> loads ? "pm" : "pvm";
        };
    }

    private void set(Reg control, Value value) {
        selection.emit(Op.of(HexagonOp.A2_tfrrcr.form(), control, selection.as(RegClass.SCALAR, selection.reg(value)))
                .pinned());
    }
}
