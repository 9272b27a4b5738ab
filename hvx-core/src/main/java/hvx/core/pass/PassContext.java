package hvx.core.pass;

import hvx.core.api.Location;
import hvx.core.api.Remark;
import hvx.core.api.Target;
import hvx.core.ir.Instruction;
import java.util.function.Consumer;

/**
 * What a pass works for, and where it says what it chose.
 *
 * @param pass the name that its remarks bear
 * @param file the input, which instructions' lines refer to
 */
public record PassContext(Target target, String pass, String file, Consumer<Remark> remarks) {
    public static PassContext quiet(Target target) {
        return new PassContext(target, "", "", remark -> {});
    }

    public void remark(Instruction cause, String text) {
        remark(new Location(file, cause.line(), cause.column()), text);
    }

    public void remark(Location place, String text) {
        remarks.accept(new Remark(pass, place, text));
    }
}
