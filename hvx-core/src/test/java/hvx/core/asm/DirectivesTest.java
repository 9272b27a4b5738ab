package hvx.core.asm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Assembly;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.elf.ElfReader;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Section;
import hvx.core.elf.Symbol;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectivesTest {
    @TempDir
    Path folder;

    @Test
    void theObjectIsThatOfLlvm() throws IOException {
        Path source = Files.writeString(folder.resolve("in.s"), sample());
        Path object = folder.resolve("out.o");
        OutsideTool.named("llvm-mc-22")
                .run("-triple=hexagon", "-mcpu=hexagonv68", "-filetype=obj", source, "-o", object);

        assertThat(describe(assemble(sample())))
                .containsExactlyInAnyOrderElementsOf(describe(ElfReader.read("out.o", Files.readAllBytes(object))));
    }

    @Test
    void anAliasIsBoundByItsOwnName() throws IOException {
        assertThat(describe(assemble(sample())))
                .contains(
                        ".text+4 R_HEX_B22_PCREL weak_alias+0",
                        ".text+8 R_HEX_B22_PCREL later_alias+0",
                        ".data+0 R_HEX_32 weak_alias+4")
                .noneMatch(line -> line.startsWith(".text+12"));
    }

    @Test
    void sectionsKeepTheirGroups() throws IOException {
        Section.Group one = new Section.Group("one", true);

        assertThat(assemble(sample()).sections().stream().flatMap(section -> section.group().stream()))
                .containsExactly(one, one, new Section.Group("other", false));
    }

    /** The disassembler takes the instructions that the attributes allow, and no others. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "v0 = vmem(r0)",
                "v0.qf32 = vadd(v1.sf,v2.sf)",
                "v0.sf = vadd(v1.sf,v2.sf)",
                "v0.w = v1.sf",
                "r0 = clip(r1,#2)"
            })
    void llvmReadsTheAttributes(String instruction) throws IOException {
        Path object = Files.write(
                folder.resolve("out.o"), Assembly.assemble(new Source("in.s", instruction), TargetOverride.NONE));

        assertThat(OutsideTool.named("llvm-objdump-22").run("-d", object))
                .contains(instruction.substring(0, instruction.indexOf(' ')))
                .doesNotContain("unknown");
    }

    @Test
    void smallBlocksAndSignificantAddressesAreMarked() throws IOException {
        String text = ".comm a,2,2,2; .lcomm b,4,4,4; .addrsig; .addrsig_sym a";
        Path object =
                Files.write(folder.resolve("out.o"), Assembly.assemble(new Source("in.s", text), TargetOverride.NONE));

        assertThat(OutsideTool.named("llvm-readobj-22").run("--addrsig", "--symbols", object))
                .contains("(0xFF02)", "Section: .sbss.4", "Sym: a ");
    }

    private static List<String> describe(ObjectFile object) {
        List<String> lines = new ArrayList<>();
        for (Section section : object.sections()) {
            lines.add(section.name() + " " + section.traits() + " " + section.group() + " " + section.size() + " "
                    + HexFormat.of().formatHex(section.contents()) + " "
                    + section.linkedTo().stream()
                            .mapToObj(index -> object.sections().get(index).name())
                            .toList());
            section.relocations()
                    .forEach(each -> lines.add(section.name() + "+" + each.offset() + " " + each.type() + " "
                            + object.symbols().get(each.symbol()).name() + "+" + each.addend()));
        }
        for (Symbol symbol : object.symbols()) {
            Object place = symbol.section() < 0
                    ? symbol.section()
                    : object.sections().get(symbol.section()).name();
            lines.add(List.of(
                            symbol.name(),
                            place,
                            symbol.value(),
                            symbol.size(),
                            symbol.binding(),
                            symbol.type(),
                            symbol.visibility())
                    .toString());
        }
        return lines;
    }

    private static ObjectFile assemble(String text) {
        return ElfReader.read("out.o", Assembly.assemble(new Source("in.s", text), TargetOverride.NONE));
    }

    private static String sample() throws IOException {
        try (InputStream in = requireNonNull(DirectivesTest.class.getResourceAsStream("directives.s"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
