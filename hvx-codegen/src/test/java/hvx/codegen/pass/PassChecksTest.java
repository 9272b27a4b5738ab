package hvx.codegen.pass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.ir.Function;
import hvx.core.pass.PassChecks;
import hvx.core.pass.PassContext;
import hvx.core.text.IrReader;
import org.junit.jupiter.api.Test;

class PassChecksTest {
    @Test
    void areOnInTheTests() {
        assertThat(PassChecks.DEFAULT).isEqualTo(PassChecks.ON);
    }

    @Test
    void nameThePassThatBrokeTheIr() {
        Function function = IrReader.read(
                        new Source("f.ll", "define i32 @f(i32 %x) {\n %y = add i32 %x, 1\n ret i32 %y\n}"))
                .definitions()
                .getOnly();
        assertThatIllegalStateException()
                .isThrownBy(() -> PassContext.quiet(Target.DEFAULT).run("careless", function, code -> code.entry()
                        .terminator()
                        .erase()))
                .withMessageContainingAll("after the pass 'careless' in @f", "must end with its only terminator");
    }
}
