package hvx.codegen.debug;

import static java.util.Objects.requireNonNull;

import hvx.codegen.select.Selected;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import org.jspecify.annotations.Nullable;

/** Follows a function's variables through the passes, which tell it of four moments in this order. */
public final class Variables {
    private final BindingHistory bindings;
    private @Nullable ValueNames names;

    /** Takes the function as it was read. */
    public Variables(Function function) {
        this.bindings = new BindingHistory(function);
    }

    /** A variable in memory has become SSA values, of which this phi is one. */
    public void promoted(Instruction alloca, Instruction phi) {
        bindings.merge(alloca, phi);
    }

    public void selected(Selected code) {
        names = new ValueNames(code);
    }

    public void leavingSsa() {
        names().mark();
    }

    BindingHistory bindings() {
        return bindings;
    }

    ValueNames names() {
        return requireNonNull(names);
    }
}
