package hvx.core.text;

import static hvx.core.text.Samples.named;
import static hvx.core.text.Samples.read;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.InputException;
import hvx.core.check.IrChecker;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import org.junit.jupiter.api.Test;

/** The mistakes that a pass can make and a file cannot. */
class IrCheckerTest {
    private final IrModule module = read("""
            define i32 @f(i32 %n) {
            entry:
              %x = add i32 %n, 1
              %y = add i32 %x, 1
              br label %exit
            exit:
              ret i32 %y
            }
            define void @g(i32 %other) { ret void }
            """);
    private final Function function = module.definitions().getFirst();

    @Test
    void aUseOfAnErasedValue() {
        named(function, "x").erase();

        assertRefused("in.ll:4:3: error: %x is not a value of @f (at %y in %entry of @f)");
    }

    @Test
    void aValueOfAnotherFunction() {
        named(function, "x")
                .setOperand(0, module.definitions().getLast().arguments().getOnly());

        assertRefused("%other is not a value of @f");
    }

    @Test
    void aDefinitionMovedBelowItsUse() {
        function.entry().insert(named(function, "x"), function.entry().terminator());

        assertRefused("%x is not defined on every path to this use");
    }

    @Test
    void anOperandOfAnotherType() {
        named(function, "x").setOperand(1, Constant.TRUE);

        assertRefused("'add' needs two integers of one type; this one takes (i32, i1) and gives i32");
    }

    @Test
    void codeAfterTheTerminator() {
        function.entry().insert(named(function, "y"), null);

        assertRefused("the block %entry must end with its only terminator");
    }

    @Test
    void aBranchToAnErasedBlock() {
        function.erase(function.blocks().getLast());

        assertRefused("%exit is not a block of @f");
    }

    @Test
    void anEmptyBlock() {
        function.append(new Block(function, "late"));

        assertRefused("the block %late of @f is empty");
    }

    private void assertRefused(String message) {
        assertThatThrownBy(() -> IrChecker.check(module))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
