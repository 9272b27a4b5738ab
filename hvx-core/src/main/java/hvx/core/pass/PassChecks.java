package hvx.core.pass;

import hvx.core.api.InputException;
import hvx.core.ir.Function;
import hvx.core.text.IrChecker;
import java.util.List;
import java.util.function.Supplier;

/** Whether what each pass leaves is checked. A fault found so is the toolkit's, and never the input's. */
public enum PassChecks {
    OFF,
    ON;

    /** The tests set this property. */
    public static final PassChecks DEFAULT = Boolean.getBoolean("hvx.checkPasses") ? ON : OFF;

    public static PassChecks of(boolean asked) {
        return asked ? ON : DEFAULT;
    }

    public void after(String pass, Function function) {
        after(pass, function.name(), () -> {
            try {
                IrChecker.check(function);
                return List.of();
            } catch (InputException fault) {
                return List.of(fault.what());
            }
        });
    }

    public void after(String pass, String function, Supplier<List<String>> checker) {
        List<String> problems = this == ON ? checker.get() : List.of();
        if (!problems.isEmpty()) {
            throw new IllegalStateException("after the pass '" + pass + "' in @" + function + ": " + problems.get(0));
        }
    }
}
