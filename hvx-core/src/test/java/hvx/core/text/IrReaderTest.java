package hvx.core.text;

import static hvx.core.text.Samples.named;
import static hvx.core.text.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.print.IrPrinter;
import java.math.BigInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IrReaderTest {
    private final IrModule forms = read(Samples.forms());

    @Test
    void oddSpacesAndBareNamesOfAnyScriptAreRespelledForLlvm() {
        String text = """
                @s = constant [2 x i8] c"~" ; a~comment on %größe
                define~i32~@größe(i32~%длина) {
                начало:
                ~~ret i32 %длина
                }
                """;

        assertThat(IrPrinter.print(Samples.read(text.replace('~', '\u00A0')))).isEqualTo("""
                @s = constant [2 x i8] c"~" ; a~comment on %größe
                define i32 @"größe"(i32 %"длина") {
                "начало":
                  ret i32 %"длина"
                }
                """.replace('~', '\u00A0'));
    }

    @Test
    void whatIsKeptAsTextHasPlainBlanks() {
        IrModule module = Samples.read("""
                declare void @f() memory(argmem:\tread, ; why
                    inaccessiblemem:  none)
                !0 = !DIFile(filename:\t"a  b;.c", /* c */ directory:"d")
                """);

        assertThat(module.globals()
                        .selectInstancesOf(Function.class)
                        .getOnly()
                        .attributes()
                        .value("memory"))
                .contains("argmem: read, inaccessiblemem: none");
        assertThat(module.metadata().node("!0").text("filename")).isEqualTo("a  b;.c");
        assertThat(module.metadata().node("!0").text("directory")).isEqualTo("d");
    }

    @Test
    void irIsKnownByItsNameOrItsText() {
        assertThat(IrReader.isMeantFor(new Source("IN.LL", ""))).isTrue();
        assertThat(IrReader.isMeantFor(new Source("<stdin>", "; a\r  define\tvoid @f() {")))
                .isTrue();
        assertThat(IrReader.isMeantFor(new Source("<stdin>", "define = 3\n.type f,@function")))
                .isFalse();
    }

    @Test
    void resolvesAttributeGroups() {
        Function function = function("arithmetic");

        assertThat(function.attributes().value("memory")).contains("read, argmem: readwrite");
        assertThat(function.attributes().value("target-cpu")).contains("hexagonv66");
        assertThat(function("vectors").arguments().getFirst().attributes().alignment())
                .isEqualTo(4);
    }

    @Test
    void aQuotedKeywordPromisesNothing() {
        Function function = read("define void @f(ptr \"noalias\" \"align\"=\"x\" %p) { ret void }")
                .definitions()
                .getOnly();

        assertThat(function.arguments().getOnly().attributes().has("noalias")).isFalse();
        assertThat(function.arguments().getOnly().attributes().alignment()).isEqualTo(1);
    }

    @Test
    void linksUsesThatPrecedeTheirDefinitions() {
        Function jumps = function("jumps");
        Instruction printed = named(jumps, "printed");

        assertThat(printed.users()).containsExactlyInAnyOrder(named(jumps, "again"), named(jumps, "result"));
        assertThat(variable(forms, "first").initializer()).contains(variable(forms, "second"));
        assertThat(jumps.blocks().select(Block::isAddressTaken).collect(Block::name))
                .containsExactly("there");
        assertThat(forms.definitions()).noneMatch(Function::isChanged);
    }

    @Test
    void readsVariables() {
        assertThat(variable(forms, "first").alignment()).isEqualTo(8);
        assertThat(variable(forms, "elsewhere").initializer()).isEmpty();
        assertThat(variable(forms, "alias").kind()).isEqualTo(GlobalVariable.Kind.ALIAS);
        assertThat(variable(forms, "0").initializer())
                .contains(new Constant.Bytes(new Type.Array(4, Type.I8), "a\"\\\0"));
    }

    @Test
    void givesEachConstantOneForm() {
        IrModule module = read("""
                @zero = global i32 zeroinitializer
                @wrapped = global i8 255
                @wide = global i65 36893488147419103231
                @text = global [2 x i8] c"é"
                """);

        assertThat(variable(module, "zero").initializer()).contains(Constant.i32(0));
        assertThat(variable(module, "wrapped").initializer()).contains(new Constant.Int(Type.I8, -1));
        assertThat(variable(module, "wide").initializer())
                .contains(new Constant.WideInt(new Type.Int(65), BigInteger.valueOf(-1)));
        assertThat(variable(module, "text").initializer())
                .contains(new Constant.Bytes(new Type.Array(2, Type.I8), "\303\251"));
    }

    @Test
    void anAccessWithoutAlignHasItsTypesAlignmentAndKnowsItsPlace() {
        Function function = read("define void @f(ptr %p) {\n  %v = load <32 x i32>, ptr %p\n  ret void\n}")
                .definitions()
                .getOnly();

        assertThat(named(function, "v").detail()).isEqualTo(Detail.Memory.aligned(128));
        assertThat(function.locate(named(function, "v"))).isEqualTo(new Location("in.ll", 2, 3));
    }

    @Test
    void laysOutStructsAsHexagonDoes() {
        Type outer = variable(forms, "second").valueType();

        assertThat(IntStream.range(0, 3).mapToLong(field -> Layout.fieldOffset(Layout.structOf(outer), field)))
                .containsExactly(0L, 1L, 12L);
        assertThat(Layout.allocationSize(outer)).isEqualTo(20);
        assertThat(Layout.isSized(variable(forms, "elsewhere").valueType())).isFalse();
    }

    @Test
    void measuresAStructThatDoublesAtEachLevel() {
        StringBuilder text = new StringBuilder("%t0 = type {}\n@g = external global %t45\n");
        for (int level = 1; level <= 45; level++) {
            text.append("%%t%d = type { %%t%d, %%t%<d }\n".formatted(level, level - 1));
        }

        assertThat(Layout.allocationSize(variable(read(text.toString()), "g").valueType()))
                .isZero();
    }

    @Test
    void readsVeryManyBlocks() {
        StringBuilder text = new StringBuilder("define void @f() {\n");
        for (int block = 1; block <= 50_000; block++) {
            text.append("br label %").append(block).append('\n');
        }

        assertThat(read(text + "ret void }").definitions().getOnly().blocks().size())
                .isEqualTo(50_001);
    }

    private Function function(String name) {
        return (Function) forms.global(name).orElseThrow();
    }

    private static GlobalVariable variable(IrModule module, String name) {
        return (GlobalVariable) module.global(name).orElseThrow();
    }
}
