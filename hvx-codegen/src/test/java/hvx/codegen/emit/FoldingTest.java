package hvx.codegen.emit;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.core.ir.Folding;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.core.ir.Numbers;
import hvx.core.ir.Value;
import hvx.core.print.IrPrinter;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the constant folder to the reference interpreter, which shares nothing with it. */
class FoldingTest {
    /** {@code $A} is any constant of the type {@code $T}, {@code $D} a divisor and {@code $S} a shift's amount. */
    private static final List<String> OPERATIONS = Stream.of(
                    each("add sub mul and or xor", "$T| %s $T $A, $A"),
                    each("udiv urem sdiv srem", "$T| %s $T $A, $D"),
                    each("shl lshr ashr", "$T| %s $T $A, $S"),
                    each("eq ne sgt sge slt sle ugt uge ult ule", "$M| icmp %s $T $A, $A"),
                    each("zext sext", "<4 x i128>| %s $T $A to <4 x i128>"),
                    each("smin smax umin umax", "$T| call $T @llvm.%s.$N($T $A, $T $A)"),
                    each("abs ctlz", "$T| call $T @llvm.%s.$N($T $A, i1 false)"),
                    Stream.of(
                            "$M| trunc $T $A to $M",
                            "$E| extractelement $T $A, i32 2",
                            "$T| shufflevector $T $A, $T $A, <4 x i32> <i32 7, i32 0, i32 4, i32 3>"))
            .flatMap(lines -> lines)
            .toList();

    @ParameterizedTest
    @ValueSource(ints = {8, 13, 32, 64})
    void agreesWithTheInterpreter(int bits) {
        Random random = new Random(bits);
        StringBuilder text =
                new StringBuilder("@out = global [512 x <4 x i128>] zeroinitializer\ndefine void @f() {\n");
        for (int index = 0; index < 6 * OPERATIONS.size(); index++) {
            String[] parts = OPERATIONS.get(index % OPERATIONS.size()).split("\\|", -1);
            String operation = Pattern.compile("\\$([ADS])")
                    .matcher(parts[1])
                    .replaceAll(hole -> vector(random, bits, hole.group(1).charAt(0)));
            text.append("%%r%d =%s\nstore %s %%r%1$d, ptr getelementptr (<4 x i128>, ptr @out, i32 %1$d), align 8\n"
                    .formatted(index, operation, parts[0]));
        }
        Source input = new Source(
                "input.ll",
                text.append("ret void\n}\n")
                        .toString()
                        .replace("$T", "<4 x $E>")
                        .replace("$M", "<4 x i1>")
                        .replace("$N", "v4$E")
                        .replace("$E", "i" + bits));
        IrModule module = IrReader.read(input);

        for (Instruction instruction :
                module.definitions().getOnly().instructions().select(Instruction::isUsed)) {
            Value folded = Folding.fold(instruction);
            assertThat(folded).as("line %d", instruction.line()).isNotNull();
            instruction.replaceUsesWith(folded);
        }

        Verification found = Verifier.standard()
                .withTrials(1)
                .verify(input, Candidate.ir(new Source("folded.ll", IrPrinter.print(module))));
        assertThat(found.outcome()).as(found::report).isEqualTo(Verification.Outcome.SAME);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            udiv i32 7, 0
            srem <2 x i8> <i8 7, i8 7>, <i8 2, i8 0>
            fdiv float 0.0, 0.0
            fadd float %y, 0.0
            sub i32 0, %x
            """)
    void leavesWhatHasNoSimplerValue(String operation) {
        String text = "define void @f(i32 %x, float %y) {\n%r = " + operation + "\nret void\n}";
        Instruction instruction = IrReader.read(new Source("input.ll", text))
                .definitions()
                .getOnly()
                .instructions()
                .getFirst();

        assertThat(Folding.fold(instruction)).isNull();
    }

    private static Stream<String> each(String names, String pattern) {
        return Stream.of(names.split(" ")).map(pattern::formatted);
    }

    private static String vector(Random random, int bits, char kind) {
        return IntStream.range(0, 4)
                .mapToObj(lane -> "i" + bits + " " + number(random, bits, kind))
                .collect(Collectors.joining(", ", "<", ">"));
    }

    private static BigInteger number(Random random, int bits, char kind) {
        long least = 1L << (bits - 1);
        long[] choices = {least, least - 1, 1, -3, random.nextLong() | 2, 0, -1};
        long chosen = kind == 'S' ? random.nextInt(bits) : choices[random.nextInt(kind == 'D' ? 4 : choices.length)];
        return Numbers.signed(BigInteger.valueOf(chosen), bits);
    }
}
