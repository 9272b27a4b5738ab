package hvx.core.elf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.Assembly;
import hvx.core.api.Assembly.UnknownWords;
import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ElfTest {
    private static final Source PROGRAM = new Source("in.s", """
            .globl _start, leave
            .type _start, @function
            _start: { r1 = ##value; r2 = add(pc,##value@PCREL) }
                    { r0 = memw(r1+#0); r2 = memw(r2+#4) }
                    { r0 = add(r0,r2); jump leave }
            .section .text.leave
            leave:  r6 = #93
                    trap0(#1)
            .data
            .p2align 2
            value:  .word 40, 2, leave
            .lcomm zeroes, 4096, 128
            """);
    private static final byte[] OBJECT = Assembly.assemble(PROGRAM, TargetOverride.NONE);

    @Test
    void readsWhatWasWritten() {
        ObjectFile written = new Assembler(TargetOverride.NONE).assemble(PROGRAM);
        ObjectFile read = ElfReader.read("out.o", OBJECT);

        assertThat(read.cpu()).isEqualTo(Cpu.V68);
        assertThat(read.symbols()).containsAll(written.symbols());
        assertThat(read.sections())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("lines", "relocations.symbol")
                .isEqualTo(written.sections());
    }

    @Test
    void anotherLinkerMakesAProgramOfIt(@TempDir Path folder) throws IOException {
        Path program = folder.resolve("program");
        OutsideTool.named("ld.lld-22").run(Files.write(folder.resolve("in.o"), OBJECT), "-o", program);

        assertThat(OutsideTool.named("qemu-hexagon")
                        .attempt("-cpu", "v67", program)
                        .status())
                .isEqualTo(42);
        assertThat(disassemble(Files.readAllBytes(program))).contains("_start:", "jump leave", "trap0(#1)");
    }

    @Test
    void everyTruncationIsRefused() {
        for (int length = 0; length < OBJECT.length; length++) {
            byte[] cut = Arrays.copyOf(OBJECT, length);

            assertThatThrownBy(() -> ElfReader.read("in.o", cut))
                    .isInstanceOf(InputException.class)
                    .hasMessageMatching("in.o: error: (not an ELF file|malformed ELF at offset 0x.*cut short\\?)");
        }
    }

    @Test
    void everyDamagedByteIsReadOrRefused() {
        int refused = 0;
        for (int at = 0; at < OBJECT.length; at++) {
            for (int damage : new int[] {0x01, 0x10, 0x80, 0xff}) {
                byte[] damaged = OBJECT.clone();
                damaged[at] = (byte) (damaged[at] ^ damage);
                try {
                    assertThat(disassemble(damaged)).isNotNull();
                } catch (InputException refusal) {
                    refused++;
                }
            }
        }
        assertThat(refused).isBetween(OBJECT.length / 2, 3 * OBJECT.length);
    }

    @Test
    void namesAFileForAnotherProcessor() {
        byte[] other = OBJECT.clone();
        other[18] = 62;

        assertThatThrownBy(() -> ElfReader.read("in.o", other)).hasMessageContaining("for another processor");
    }

    private static String disassemble(byte[] elf) {
        return Assembly.disassemble("in.o", elf, TargetOverride.NONE, UnknownWords.REFUSE);
    }
}
