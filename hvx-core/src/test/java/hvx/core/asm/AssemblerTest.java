package hvx.core.asm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.Assembly;
import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.asm.program.ExpressionParser;
import hvx.core.elf.ElfReader;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Section;
import hvx.core.elf.Symbol;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AssemblerTest {
    private static final Pattern PACKET = Pattern.compile("\\{([^}]*)}(\\S*)");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            R1:0 = MEMD(SP)                          | r1:0 = memd(r29+#0)
            v0 = #0                                  | v0 = vxor(v0,v0)
            v1:0 .uh = vmpy(v2 .ub, r3.ub)           | v1:0.uh = vmpy(v2.ub,r3.ub)
            v0 = vaddh(v1,v2):sat                    | v0.h = vadd(v1.h,v2.h):sat
            if !p0 r1 = r2                           | if (!p0) r1 = add(r2,#0)
            p0 = cmp.eq(r7 #2)                       | p0 = cmp.eq(r7,#2)
            p0 = cmp.ge(r0,#(1 << 2) + 1)            | p0 = cmp.gt(r0,#4)
            r0.h = #HI(0x12345678)                   | r0.h = #4660
            r0 = #0x12345                            | r0 = ##74565
            r0 = ##1                                 | r0 = ##1
            r0 = memw(r1+#2)                         | r0 = memw(r1+##2)
            r0 = memw(#64)                           | r0 = memw(gp+#64)
            r0 = memw_locked(r1)                     | r0 = memw_locked(r1)
            { r0 = r9 }:endloop1                     | nop; nop; r0 = r9:endloop1
            N = 3; .set N, N + 1; r0 = #N            | r0 = #4
            .rept 2; .rept 1; r0 = #1; .endr; .endr  | r0 = #1 / r0 = #1
            .irp n, 1, 2; r\\n = #\\n; .endr         | r1 = #1 / r2 = #2
            .macro m a b=2; \\a = #\\b; .endm; m r3  | r3 = #2
            .if 0; .if 1; x; .endif; .else; nop; .endif | nop
            """)
    void spellingsGiveTheirInstructions(String written, String expected) {
        assertThat(String.join(" / ", packets(assemble(written)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            r0 = frob(r1)                    | 1:1  | not an instruction of v60 to v81
            v0.h = vadd(v1.h,v2.w)           | 1:1  | the nearest are 'Vd.h = vadd(Vu.h,Vv.h)'
            v0 = valign(v1,v2,r8)            | 1:19 | Rt must be r0 to r7
            v0 = vmem(r0+#8)                 | 1:15 | must be -8 to 7
            r32 = r1                         | 1:1  | there is no register 'r32'
            r0 = #0x100000000                | 1:7  | a number of 32 bits
            { r0 = r1; r0 = r2 }             | 1:1  | r0 is written twice
            { v0 = vmemu(r0); r1 = memw(r2) } | 1:1 | the four slots cannot hold
            { jump 8 }:endloop0              | 1:1  | last packet of a hardware loop
            { r0 = r1                        | 1:1  | never closed
            jump .Lnowhere                   | 1:6  | is never defined
            a: a:                            | 1:4  | already defined
            a = b; b = a; .word a            | 1:   | circular
            .word 1/0                        | 1:7  | division by zero
            .byte 256                        | 1:7  | does not fit in 8 bits
            .byte 1; nop                     | 1:10 | not aligned
            .space 1 << 26; .space 1         | 1:17 | object size limit of 64 MiB
            .bss; .space 1 << 40             | 1:7  | 256 MiB with .bss
            .rept 200000; .ascii "a string that counts as three tokens"; .endr | 1:1 | limit of 1000000 tokens
            r0 = #–1                         | 1:7  | U+2013 (en dash)
            .ascii "caf\uFFFD"               | 1:12 | this string is not UTF-8
            .balign 3                        | 1:9  | power of two
            .bss; .word 1                    | 1:13 | only zeroes
            .set a, 1; .equiv a, 2           | 1:12 | 'a' is already defined
            .equiv a, 1; a = 2               | 1:14 | 'a' is already defined
            .weak a; .globl a                | 1:10 | 'a' is already weak
            nop; nop; .org 4                 | 1:16 | cannot go back from offset 8 to 4
            .org elsewhere                   | 1:6  | a place in its own section
            .section a,"a"; .section a,"aw"  | 1:26 | already has other flags
            .section a,"a",@unwind           | 1:16 | type @unwind is not supported
            .section a,"a",@2                | 1:16 | the assembler's to make
            .section a,"aG",@progbits        | 1:26 | a group's name
            .section a,"a",@progbits,4       | 1:25 | the end of the directive
            .type a,@gnu_unique_object       | 1:9  | found @gnu_unique_object
            .attribute frob, 1               | 1:12 | unknown attribute 'frob'
            .macro m a:req; .endm; m         | 1:24 | needs a value for 'a'
            .frob                            | 1:1  | unknown directive
            mxclracc.hf                      | 1:1  | belongs to HMX
            { weight.hf = mxmem(r0,r1) }     | 1:3  | belongs to HMX
            cvt.hf = acc(r0)                 | 1:1  | belongs to HMX
            /* open                          | 1:1  | never closed
            `#define x r0`                   | 1:1  | suffix .S
            .if 1                            | 1:1  | no .endif
            .endif                           | 1:1  | no .if
            .rept 2; nop                     | 1:1  | no .endr
            .rept 1000000000; nop; .endr     | 1:1  | limit of 1000000 tokens
            .macro m; m; .endm; m            | 1:11 | limit of 1000000 tokens
            .macro m a; .endm; m 1, 2        | 1:20 | takes 1 argument
            .globl caf\u00e9; cafe\u0301: nop | 1:14 | combining accent
            """)
    void errorsNameThePlaceAndTheCause(String text, String place, String cause) {
        assertThatThrownBy(() -> assemble(text))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("in.s:" + place)
                .hasMessageContaining(cause);
    }

    @Test
    void refusesWhatIsNewerThanTheProcessor() {
        Source source = new Source("in.s", "v0.w = v1.sf");

        assertThat(new Assembler(TargetOverride.NONE).assemble(source).cpu()).isEqualTo(Cpu.V73);
        assertThatThrownBy(() -> Assembly.assemble(source, TargetOverride.of(Target.DEFAULT)))
                .hasMessageContaining("needs v73, not v68");
    }

    @Test
    void extendsOnlyTheBranchesThatAreOutOfReach() {
        String loops = "loop0(near,#1); loop1(far,#1); near: .space 4096; far:";

        assertThat(Disassembler.print(assemble(loops), Cpu.V73, true)).contains("loop0(near,#1)", "loop1(##.+4104,#1)");
    }

    @Test
    void theLongestSumIsEvaluatedAndALongerChainOfNamesIsNot() {
        String sum = ".data; .word a" + " + a".repeat(ExpressionParser.MAX_TERMS - 1) + "; a = 1";
        String chain = IntStream.range(0, 600)
                .mapToObj(i -> "a" + i + " = a" + (i + 1))
                .collect(joining("\n"));

        assertThat(section(assemble(sum), ".data").contents()).containsExactly(500 % 256, 500 / 256, 0, 0);
        assertThatThrownBy(() -> assemble(chain)).hasMessageContaining("over the limit of 500 levels");
    }

    @Test
    void errorsFollowLineMarkers() {
        assertThatThrownBy(() -> assemble("# 40 \"kernel.S\"\nnop\n  bad"))
                .hasMessageStartingWith("kernel.S:41:3: error");
    }

    @Test
    void lineEndsAndAByteOrderMarkChangeNothing() throws IOException {
        Source saved = new Source("in.s", "\uFEFF" + sample().replace("\n", "\r\n"));

        assertThat(Assembly.assemble(saved, TargetOverride.NONE))
                .isEqualTo(Assembly.assemble(new Source("in.s", sample()), TargetOverride.NONE));
    }

    @Test
    void upperCaseGivesTheSameObject() {
        String text = """
                .section CODE,"ax",@progbits
                .type F,@function
                .type G,stt_object
                F: v0 = vmem(r0++#1)
                .section .rodata
                G: .word 0x1f
                .section .rodata.str1.1,"aMS",@progbits,1
                .section SMALL,"aws",@nobits
                .section .debug_info,"",@progbits
                .section ".note.GNU-stack","",@progbits
                """;

        assertThat(Assembly.assemble(new Source("in.s", text.toUpperCase(Locale.ROOT)), TargetOverride.NONE))
                .isEqualTo(Assembly.assemble(new Source("in.s", text), TargetOverride.NONE));
    }

    @Test
    void aSectionMayStillHaveCapitalsInItsName() {
        assertThat(assemble(".section .DATA").sections())
                .extracting(Section::name)
                .contains(".DATA");
    }

    @ParameterizedTest
    @ValueSource(strings = {"größe", "gro\u0308sse", "размер", "\uD842\uDFB7"})
    void namesMayBeInAnyScriptAndSpacesOfAnyKind(String name) {
        ObjectFile object = assemble("\u200B" + name + ":\u00A0r0\u3000=\uFEFF#1");

        assertThat(object.symbols()).extracting(Symbol::name).contains(name);
        assertThat(packets(object)).containsExactly("r0 = #1");
    }

    @Test
    void patternsAndPaddingAreRepeated() {
        assertThat(section(assemble(".fill 3,2,0x0201; .fill 0,4,9; .fill 5,0,9"), ".text")
                        .contents())
                .containsExactly(1, 2, 1, 2, 1, 2);
        assertThat(packets(assemble("nop; a: .p2align 6")))
                .containsExactly(
                        "nop", "nop; nop; nop", "nop; nop; nop; nop", "nop; nop; nop; nop", "nop; nop; nop; nop");
    }

    @Test
    void disassemblyAssemblesToTheSameCode() throws IOException {
        ObjectFile first = assemble(sample());
        ObjectFile second = assemble(Disassembler.print(first, Cpu.V73, false));

        assertThat(section(second, ".text").contents())
                .isEqualTo(section(first, ".text").contents());
        assertThat(relocations(second, ".text")).isEqualTo(relocations(first, ".text"));
    }

    @Test
    void agreesWithLlvmOnTheSample(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("in.s"), sample());
        Path object = folder.resolve("out.o");
        OutsideTool.named("llvm-mc-22").run("-triple=hexagon", "-mattr=+hvxv68", "-filetype=obj", source, "-o", object);
        ObjectFile theirs = ElfReader.read("out.o", Files.readAllBytes(object));
        ObjectFile ours = assemble(sample());

        assertThat(withoutSymbols(packets(ours))).isEqualTo(withoutSymbols(packets(theirs)));
        assertThat(section(ours, ".rodata").contents())
                .isEqualTo(section(theirs, ".rodata").contents());
        assertThat(relocations(ours, ".text")).isEqualTo(relocations(theirs, ".text"));
        assertThat(relocations(ours, ".rodata")).isEqualTo(relocations(theirs, ".rodata"));
    }

    @Test
    void damagedSourceIsAssembledOrRefused() throws IOException {
        String sample = sample().replace(".rept 300", ".rept 3");
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 600; trial++) {
            int cut = random.nextInt(sample.length() - 8);
            int paste = random.nextInt(sample.length() - 8);
            try {
                assemble(sample.substring(0, cut)
                        + sample.substring(paste, paste + random.nextInt(8))
                        + sample.substring(cut + random.nextInt(8)));
            } catch (InputException refusal) {
                assertThat(refusal.location().line()).isPositive();
                refused++;
            }
        }
        assertThat(refused).isBetween(300, 599);
    }

    private static ObjectFile assemble(String text) {
        return ElfReader.read("out.o", Assembly.assemble(new Source("in.s", text), TargetOverride.NONE));
    }

    private static String sample() throws IOException {
        try (InputStream in = requireNonNull(AssemblerTest.class.getResourceAsStream("spellings.s"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** Each packet's instructions in alphabetical order. */
    private static List<String> packets(ObjectFile object) {
        return PACKET.matcher(Disassembler.print(object, Cpu.V73, false).replaceAll("//.*", ""))
                .results()
                .map(packet -> String.join(
                                "; ",
                                packet.group(1)
                                        .lines()
                                        .map(String::strip)
                                        .sorted()
                                        .toList())
                        + packet.group(2))
                .toList();
    }

    /** LLVM names a local symbol by its section. */
    private static List<String> withoutSymbols(List<String> packets) {
        return packets.stream()
                .map(packet -> packet.replaceAll("[\\w.]+@PCREL", ""))
                .toList();
    }

    private static Section section(ObjectFile object, String name) {
        return object.sections().stream()
                .filter(section -> section.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> relocations(ObjectFile object, String name) {
        return section(object, name).relocations().stream()
                .map(found -> found.type().name())
                .toList();
    }
}
