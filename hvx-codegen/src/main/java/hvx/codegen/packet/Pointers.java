package hvx.codegen.packet;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.MemoryAccess.Mode;
import hvx.core.isa.Operand;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Arithmetic on the offsets and increments of accesses, in bytes. */
public record Pointers(int vectorBytes) {
    /** An address that is a register and a constant: its offset, or what it is advanced by afterwards. */
    public record Address(Reg base, Operand baseOperand, Operand amountOperand, int bytes) {}

    public @Nullable Address offsetAddress(Op op) {
        return address(op, Mode.OFFSET);
    }

    /** The address of an access that advances its base by a constant. */
    public @Nullable Address advancingAddress(Op op) {
        return address(op, Mode.POST_IMMEDIATE);
    }

    /** What the op adds to the register in place, or 0 if it does anything else. */
    public int increment(Op op, Reg pointer) {
        if (op.is(Forms.ADD_IMMEDIATE) && op.arg(0).equals(pointer) && op.arg(1).equals(pointer)) {
            return op.arg(2) instanceof Arg.Imm amount ? amount.value() : 0;
        }
        Address address =
                op.form().guard().filter(Guard.Predicate.class::isInstance).isPresent() ? null : advancingAddress(op);
        return address != null && pointer.equals(op.output(address.baseOperand())) ? address.bytes() : 0;
    }

    /** The same access for a base that has moved by some bytes, if its offset can make up for that. */
    public @Nullable Op rebased(Op op, int moved) {
        Address address = offsetAddress(op);
        if (address == null || address.amountOperand().index() < 0) {
            return null;
        }
        Arg.Imm amount = amount(op.form(), address.amountOperand(), address.bytes() - moved);
        return amount == null ? null : op.with(address.amountOperand(), amount);
    }

    /** An access at offset 0 that then advances its base into {@code result}, if there is such a form. */
    public @Nullable Op advancing(Op op, Reg result, int step) {
        Address address = offsetAddress(op);
        if (address == null || address.bytes() != 0 || op.form().guard().orElse(null) instanceof Guard.Predicate) {
            return null;
        }
        Optional<Form> found = op.form().key().with(Mode.POST_IMMEDIATE).find();
        Arg.Imm amount = found.map(form ->
                        amount(form, form.operands().get(address.amountOperand().index()), step))
                .orElse(null);
        return amount == null
                ? null
                : op.with(address.baseOperand(), new Arg.Tied(result, address.base()))
                        .with(address.amountOperand(), amount)
                        .as(found.orElseThrow());
    }

    private Arg.@Nullable Imm amount(Form form, Operand operand, int bytes) {
        int scale = scale(form);
        return bytes % scale == 0 && operand.accepts(bytes / scale) ? Arg.imm(bytes / scale) : null;
    }

    private @Nullable Address address(Op op, Mode mode) {
        MemoryAccess.Address address =
                op.form().memory().map(MemoryAccess::address).orElse(null);
        if (address == null || address.mode() != mode || address.base() == null || address.offset() == null) {
            return null;
        }
        Reg base = op.input(address.base());
        return base != null && op.arg(address.offset()) instanceof Arg.Imm amount
                ? new Address(base, address.base(), address.offset(), amount.value() * scale(op.form()))
                : null;
    }

    private int scale(Form form) {
        return form.unit().isVector() ? vectorBytes : 1;
    }
}
