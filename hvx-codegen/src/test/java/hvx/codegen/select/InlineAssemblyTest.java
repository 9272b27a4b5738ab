package hvx.codegen.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.codegen.api.Compiler;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.sim.api.Buffer;
import hvx.sim.api.Simulator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs no clang, or what clang cannot compile. {@code LinkedTest} compares the rest with clang's build. */
class InlineAssemblyTest {
    private static String compile(String text) {
        return Compiler.standard().withPasses(List.of()).toAssembly(new Source("asm.ll", text));
    }

    @Test
    void aPairMovesToOtherRegisters() {
        Simulator simulator = Simulator.assemble(compile("""
                define i64 @gap(i32 %a, i32 %b, i32 %c) {
                  %p = call i64 asm "$0 = mpy($1,$2)", "=r,r,r"(i32 %a, i32 %b)
                  %q = call i64 asm "$0 = mpy($1,$2)", "=r,r,r"(i32 %b, i32 %c)
                  %gap = sub i64 %p, %q
                  ret i64 %gap
                }
                """));
        assertThat(simulator.call("gap", 7, 800_000_000, 3).asLong()).isEqualTo(3_200_000_000L);
    }

    @Test
    void aPredicateHasEightBits() {
        Simulator simulator = Simulator.assemble(compile("""
                define i32 @f(i32 %bits) {
                  %r = call i32 @llvm.hexagon.C2.pxfer.map(i32 %bits)
                  ret i32 %r
                }
                """));
        assertThat(simulator.call("f", 0x1234_56c5).asInt()).isEqualTo(0xc5);
    }

    /** Each text turns every bit of its operand over. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <2 x i8>     | 2   | r | $0 = not($0)
            half         | 2   | r | $0 = not($0)
            <4 x i8>     | 4   | r | $0 = not($0)
            <4 x i16>    | 8   | r | $0 = not($0)
            <2 x float>  | 8   | r | $0 = not($0)
            <16 x i32>   | 64  | v | $0 = vnot($0)
            <32 x float> | 128 | v | $0 = vnot($0)
            <128 x i8>   | 128 | v | { $0 = vnot($0); nop }
            <128 x half> | 256 | v | ${0:H} = vnot(${0:H}); ${0:L} = vnot(${0:L})
            """)
    void takesAnyTypeThatARegisterHolds(String type, int bytes, String letter, String text) {
        Simulator simulator = Simulator.assemble(compile("""
                define void @f(ptr %%p) {
                  %%old = load %1$s, ptr %%p
                  %%new = call %1$s asm "%3$s", "=%2$s,0"(%1$s %%old)
                  store %1$s %%new, ptr %%p
                  ret void
                }
                """.formatted(type, letter, text)));
        byte[] contents = new byte[256];
        byte[] expected = new byte[256];
        for (int at = 0; at < contents.length; at++) {
            contents[at] = (byte) (3 * at);
            expected[at] = (byte) (at < bytes ? ~contents[at] : contents[at]);
        }
        Buffer buffer = simulator.buffer("p", contents, 0);
        simulator.call("f", buffer);
        assertThat(buffer.bytes()).isEqualTo(expected);
    }

    /** The fifth predicate has to share the register of the result. */
    @Test
    void takesVectorPredicates() {
        Simulator simulator = Simulator.assemble(compile("""
                define i32 @f(i32 %n) {
                  %a = call <128 x i1> asm "$0 = vsetq($1)", "=q,r"(i32 %n)
                  %b = call <128 x i1> @llvm.hexagon.V6.pred.scalar2.128B(i32 1)
                  %c = call <128 x i1> asm "$0 = xor($3,$4)", "=q,q,q,q,q"(<128 x i1> %a, <128 x i1> %a, <128 x i1> %a, <128 x i1> %b)
                  %v = call <32 x i32> @llvm.hexagon.V6.vandqrt.128B(<128 x i1> %c, i32 -1)
                  %r = extractelement <32 x i32> %v, i32 0
                  ret i32 %r
                }
                """));
        assertThat(simulator.call("f", 3).asInt()).isEqualTo(0x00ffff00);
    }

    @Test
    void seesTheAssemblyOfTheModuleAndOfEarlierStatements() {
        Simulator simulator = Simulator.assemble(compile("""
                module asm ".set FAST, 1; .macro nop; r0 = add(r0,#100); .endm"
                define i32 @f(i32 %x) {
                  call void asm sideeffect ".set .Lstep, 41", ""()
                  %y = call i32 asm sideeffect ".ifdef FAST; $0 = add($0,#.Lstep); .endif", "=r,0"(i32 %x)
                  %z = call i32 asm sideeffect "nop", "={r0},0"(i32 %y)
                  ret i32 %z
                }
                """));
        assertThat(simulator.call("f", 1).asInt()).isEqualTo(142);
    }

    @Test
    void plainInstructionsCostNoFrame() {
        assertThat(compile("""
                        define i32 @f(ptr %p, i32 %step, i64 %w) {
                          %r = call { i32, ptr } asm "$0 = memw($1++$2)", "=r,=r,a,1"(i32 %step, ptr %p)
                          %v = extractvalue { i32, ptr } %r, 0
                          %m = call i32 asm "p0 = cmp.gt($1,#0); $0 = mux(p0,${2:H},#5)", "=r,r,r,~{p0}"(i32 %v, i64 %w)
                          ret i32 %m
                        }
                        """)).doesNotContain("allocframe");
    }

    @Test
    void anEmptyTextHasItsInputComputed() {
        assertThat(compile("""
                                define void @f(i32 %x) {
                                  %y = mul i32 %x, %x
                                  call void asm sideeffect "", "r"(i32 %y)
                                  ret void
                                }
                                """).replaceAll("//.*", "")).contains("mpyi");
    }

    @ParameterizedTest
    @ValueSource(strings = {"r19", "r6", "ugp", "m1", "p2"})
    void aGlobalRegisterVariableOutlastsTheFunction(String name) {
        Simulator simulator = Simulator.assemble(compile("""
                define i32 @step() {
                  %%old = call i32 @llvm.read_register.i32(metadata !0)
                  %%new = add i32 %%old, 2
                  call void @llvm.write_register.i32(metadata !0, i32 %%new)
                  ret i32 %%old
                }
                define i32 @f() {
                  call void @llvm.write_register.i32(metadata !0, i32 40)
                  %%first = call i32 @step()
                  %%second = call i32 @step()
                  call void @llvm.write_register.i32(metadata !0, i32 0)
                  ret i32 %%second
                }
                !0 = !{!"%s"}
                """.formatted(name)));
        assertThat(simulator.set(name, 0).call("f").asInt()).isEqualTo(42);
    }

    /** The other half of the pair has to be saved, to hold a value across the call. */
    @ParameterizedTest
    @CsvSource({"r16, r17", "r17, r16"})
    void aGlobalRegisterVariableIsNotRestoredWithItsNeighbour(String variable, String neighbour) {
        Simulator simulator = Simulator.assemble(compile("""
                define i32 @set(i32 %%x) {
                  call void @llvm.write_register.i32(metadata !0, i32 %%x)
                  call void asm sideeffect "%2$s = #0", "~{%2$s}"()
                  ret i32 %%x
                }
                define i32 @f() {
                  call void @llvm.write_register.i32(metadata !1, i32 2)
                  call i32 @set(i32 40)
                  %%a = call i32 @llvm.read_register.i32(metadata !0)
                  %%b = call i32 @llvm.read_register.i32(metadata !1)
                  %%sum = add i32 %%a, %%b
                  ret i32 %%sum
                }
                !0 = !{!"%1$s"}
                !1 = !{!"%2$s"}
                """.formatted(variable, neighbour)));
        assertThat(simulator.call("f").asInt()).isEqualTo(42);
    }

    @Test
    void theBaseOfAFrameOutlivesAClobber() {
        Simulator simulator = Simulator.assemble(compile("""
                define i32 @f(i32 %n) {
                  %aligned = alloca i32, align 64
                  call void asm sideeffect "r27 = #0", "~{r27}"()
                  %sized = alloca i32, i32 %n
                  store volatile i32 %n, ptr %sized
                  store volatile i32 42, ptr %aligned
                  %r = load volatile i32, ptr %aligned
                  ret i32 %r
                }
                """));
        assertThat(simulator.call("f", 5).asInt()).isEqualTo(42);
    }

    @Test
    void shortVectorsMayBeAmongSeveralResults() {
        Simulator simulator = Simulator.assemble(compile("""
                define i32 @f(i32 %x) {
                  %both = call { <16 x i32>, i32 } asm "$0 = vsplat($2); $1 = #2", "=v,=r,r"(i32 %x)
                  %lanes = extractvalue { <16 x i32>, i32 } %both, 0
                  %lane = extractelement <16 x i32> %lanes, i32 15
                  %two = extractvalue { <16 x i32>, i32 } %both, 1
                  %sum = add i32 %lane, %two
                  ret i32 %sum
                }
                """));
        assertThat(simulator.call("f", 40).asInt()).isEqualTo(42);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            call void asm "bump r0", ""()                                  | in its inline assembly
            call void asm "// $0", "i"(i32 %x)                             | the constraint 'i'
            call void asm "// $0", "{r3}"(i64 1)                           | the constraint '{r3}'
            call void asm "// ${0:c}", "r"(i32 %x)                         | no operand ${0:c}
            call void asm "", "a,a,a"(i32 %x, i32 1, i32 2)                | too many registers
            call void asm "", "r,r"(i32 %x)                                | do not match
            call void asm "", "0"(i32 %x)                                  | the constraint '0'
            call void asm "", "i"(ptr blockaddress(@f, %next))             | the address of a label
            call void @llvm.write_register.i32(metadata !{!"v0"}, i32 %x)  | no register named 'v0'
            call void @llvm.write_register.i32(metadata !{!"pc"}, i32 %x)  | pc cannot be written
            """)
    void refusesByPlace(String line, String reason) {
        assertThatThrownBy(
                        () -> compile("define void @f(i32 %x) {\n  " + line + "\nbr label %next\nnext: ret void\n}\n"))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("asm.ll:2:3: error: cannot compile")
                .hasMessageContaining(reason);
    }
}
