package hvx.codegen.pass;

import hvx.core.api.Target;
import hvx.core.ir.Instruction;
import java.util.function.BiConsumer;

/** What a pass works for, and where it says what it chose. */
public record PassContext(Target target, BiConsumer<Instruction, String> remarks) {
    public static PassContext quiet(Target target) {
        return new PassContext(target, (cause, text) -> {});
    }

    public void remark(Instruction cause, String text) {
        remarks.accept(cause, text);
    }
}
