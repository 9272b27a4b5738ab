package hvx.codegen.driver;

import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.MirChecker;
import hvx.codegen.mir.MirChecker.Stage;
import hvx.codegen.regalloc.ValueChecker;
import hvx.core.pass.PassChecks;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs the passes that leave a function at one stage, each followed by its checks. */
record MachinePasses(MachineFunction function, Stage stage, PassChecks checks) {
    void run(String name, Consumer<MachineFunction> pass) {
        pass.accept(function);
        checkAfter(name);
    }

    <T> T get(String name, Supplier<T> pass) {
        T result = pass.get();
        checkAfter(name);
        return result;
    }

    /** For a pass that changes only where values are kept. */
    void moveValues(String name, Consumer<MachineFunction> pass) {
        ValueChecker values = checks == PassChecks.ON ? ValueChecker.before(function) : null;
        run(name, pass);
        if (values != null) {
            checks.after(name, function.name(), values::problems);
        }
    }

    void checkAfter(String name) {
        checks.after(name, function.name(), () -> MirChecker.problems(function, stage));
    }
}
