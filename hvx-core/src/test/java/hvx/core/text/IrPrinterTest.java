package hvx.core.text;

import static hvx.core.text.Samples.named;
import static hvx.core.text.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Block;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.print.IrPrinter;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;

class IrPrinterTest {
    @Test
    void numbersValuesAndPartsTwinsInChangedFunctionsOnly() {
        IrModule module = read("""
                define i32 @changed(i32 %0) {
                  %x = add i32 %0, 1 ; lost
                  %7 = add i32 %x, 2
                  ret i32 %7
                }
                define   void @kept() { ret void } ; kept
                """);
        Function function = module.definitions().getFirst();
        for (String name : List.of("", "x", "x", "7.low")) {
            freezeArgumentBefore(named(function, "7"), name);
        }

        assertThat(IrPrinter.print(module)).isEqualTo("""
                define i32 @changed(i32 %0) {
                  %x = add i32 %0, 1
                  %2 = freeze i32 %0
                  %x.1 = freeze i32 %0
                  %x.2 = freeze i32 %0
                  %"7.low" = freeze i32 %0
                  %3 = add i32 %x, 2
                  ret i32 %3
                }
                define   void @kept() { ret void } ; kept
                """);
    }

    @Test
    void aBlockWhoseAddressIsTakenKeepsItsNumber() {
        IrModule module = read("""
                @target = constant ptr blockaddress(@f, %2)
                define void @f(ptr %0) {
                  indirectbr ptr %0, [label %2]
                2:
                  ret void
                }
                """);
        freezeArgumentBefore(module.definitions().getOnly().entry().terminator(), "");

        assertThat(IrPrinter.print(module)).isEqualTo("""
                @target = constant ptr blockaddress(@f, %2)
                define void @f(ptr %v0) {
                v1:
                  %v = freeze ptr %v0
                  indirectbr ptr %v0, [label %2]

                2:
                  ret void
                }
                """);
    }

    @Test
    void useListOrdersGoOnceAnythingChanges() {
        String text = """
                @g = global i32 0
                define void @f(ptr %p) {
                  store ptr @g, ptr %p
                  store ptr @g, ptr %p
                  ret void
                  uselistorder ptr %p, { 1, 0 }
                }
                define void @other() { ret void }
                uselistorder ptr @g, { 1, 0 }
                """;
        IrModule module = read(text);
        assertThat(IrPrinter.print(module)).isEqualTo(text);

        module.definitions().getLast().markChanged();

        assertThat(IrPrinter.print(module)).doesNotContain("uselistorder").contains("store ptr @g, ptr %p\n");
    }

    @Test
    void debugRecordsOutliveTheValuesThatTheyName() {
        IrModule module = read("""
                define void @f(i32 %0) {
                    #dbg_value(!DIArgList(i32 %0, i32 %x), !0, !DIExpression(DW_OP_LLVM_arg, 0), !0)
                  %x = add i32 %0, 1
                    #dbg_value(i32 %x, !0, !DIExpression(), !0)
                  ret void
                }
                !0 = !{}
                """);

        named(module.definitions().getOnly(), "x").erase();

        assertThat(IrPrinter.print(module)).contains("""
                    #dbg_value(!DIArgList(i32 %0, i32 poison), !0, !DIExpression(DW_OP_LLVM_arg, 0), !0)
                    #dbg_value(i32 poison, !0, !DIExpression(), !0)
                  ret void
                """);
    }

    @Test
    void appendsNewDeclarationsAndNodes() {
        IrModule module = read("declare void @old()\n!4 = !{}");
        module.declare("old", new Type.Signature(Type.Special.VOID, Lists.immutable.empty(), false));
        module.declare("new one", new Type.Signature(Type.I32, Lists.immutable.of(Type.PTR), true));
        module.metadata().add(self -> "distinct !{" + self + "}");

        assertThat(IrPrinter.print(module)).isEqualTo("""
                declare void @old()
                !4 = !{}

                declare i32 @"new one"(ptr, ...)

                !5 = distinct !{!5}
                """);
    }

    @Test
    void printsBlocksWhereTheyWerePut() {
        IrModule module = read("define void @f() {\na: ret void\nb: ret void\nc: ret void }");
        Function function = module.definitions().getOnly();
        Block added = new Block(function, "added");
        added.insert(new Instruction(function, Opcode.UNREACHABLE, Type.Special.VOID, Detail.NONE, List.of()), null);

        function.insertBefore(function.blocks().get(1), added);
        function.erase(function.blocks().getLast());

        assertThat(IrPrinter.print(module).lines().filter(line -> line.endsWith(":")))
                .containsExactly("a:", "added:", "b:");
    }

    private static void freezeArgumentBefore(Instruction position, String name) {
        Function function = position.block().function();
        var argument = function.arguments().getFirst();
        Instruction freeze = new Instruction(function, Opcode.FREEZE, argument.type(), Detail.NONE, List.of(argument));
        freeze.setName(name);
        position.block().insert(freeze, position);
    }
}
