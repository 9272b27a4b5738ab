package hvx.cli.pass;

import hvx.codegen.pass.FunctionPass;
import hvx.codegen.pass.PassContext;
import hvx.core.api.Location;
import hvx.core.ir.Function;
import java.util.function.BiConsumer;

/** What a member of the pass list does to one function. */
@FunctionalInterface
interface Step {
    void run(Function function, Pipeline settings, BiConsumer<Location, String> remarks);

    static Step with(java.util.function.Function<Pipeline, FunctionPass> pass) {
        return (function, settings, remarks) -> pass.apply(settings)
                .run(
                        function,
                        new PassContext(
                                settings.targetOf(function),
                                (cause, text) -> remarks.accept(function.locate(cause), text),
                                settings.checks()));
    }
}
