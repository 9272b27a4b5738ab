package hvx.codegen.pass;

import hvx.core.api.Target;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What a pass works for, where it says what it chose, and whether its steps are checked. */
public record PassContext(Target target, BiConsumer<Instruction, String> remarks, PassChecks checks) {
    public PassContext(Target target, BiConsumer<Instruction, String> remarks) {
        this(target, remarks, PassChecks.DEFAULT);
    }

    public static PassContext quiet(Target target) {
        return new PassContext(target, (cause, text) -> {});
    }

    public void remark(Instruction cause, String text) {
        remarks.accept(cause, text);
    }

    /** Runs a step that leaves well-formed IR. */
    public void run(String name, Function function, Consumer<Function> step) {
        step.accept(function);
        checks.after(name, function);
    }

    /** Likewise, for a step that says whether it changed anything. */
    public boolean changes(String name, Function function, Predicate<Function> step) {
        boolean changed = step.test(function);
        checks.after(name, function);
        return changed;
    }
}
