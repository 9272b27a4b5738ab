package hvx.cli.pass;

import hvx.codegen.pass.FunctionPass;
import hvx.codegen.pass.PassContext;
import hvx.core.api.Location;
import hvx.core.ir.Function;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** What a member of the pass list does to one function. */
@FunctionalInterface
interface Step {
    void run(Function function, Pipeline settings, BiConsumer<Location, String> remarks);

    static Step of(Supplier<FunctionPass> pass) {
        return (function, settings, remarks) -> pass.get()
                .run(
                        function,
                        new PassContext(
                                settings.targetOf(function),
                                (cause, text) -> remarks.accept(function.locate(cause), text)));
    }
}
