package hvx.core.asm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hvx.core.api.Assembly;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.elf.ElfReader;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Section;
import hvx.testkit.OutsideTool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DwarfTest {
    private static final String SMALL = """
            .file 1 "a.c"
            .cfi_startproc
            .loc 1 2
            allocframe(#8)
            { r0 = ##100000
              .cfi_def_cfa_offset 8
              .loc 1 5 7 }
            .cfi_offset lr, -4
            .cfi_endproc
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", ".file 0 \"/work\" \"main.c\" md5 0x1\n"})
    void theLinkedTablesAreThoseOfLlvm(String fileZero) throws IOException {
        String text = fileZero + sample();
        Path source = Files.writeString(folder.resolve("in.s"), text);
        Path object = folder.resolve("out.o");
        OutsideTool.named("llvm-mc-22")
                .run("-triple=hexagon", "-position-independent", "-filetype=obj", source, "-o", object);
        String expected = linkedTables(object);

        assertThat(linkedTables(Files.write(object, assemble(text))))
                .contains("prologue_end", "DW_CFA_remember_state", "LSDA Address", "dir/a.c:11")
                .isEqualTo(expected);
    }

    @Test
    void locationsAreThoseOfPackets() {
        ObjectFile object = ElfReader.read("out.o", assemble(SMALL));

        // The address, line 2; column 7, a word and three lines on; two words on, the end.
        assertThat(hex(object, ".debug_line")).endsWith("00050200000000" + "13" + "0507" + "23" + "0202" + "000101");
        // Twelve bytes of code. A word on, the frame's offset; two words on, r31; padding.
        assertThat(hex(object, ".eh_frame")).endsWith("0c00000000" + "41" + "0e08" + "42" + "9f01" + "00");
    }

    @Test
    void aLabelCanNameARule() {
        ObjectFile object =
                ElfReader.read("out.o", assemble(SMALL.replace(".cfi_offset", ".cfi_label a; .cfi_offset")));

        assertThat(object.symbols())
                .filteredOn(symbol -> symbol.name().equals("a"))
                .singleElement()
                .satisfies(rule ->
                        assertThat(hex(object, ".eh_frame")).endsWith("9f0100").hasSize(2 * (rule.value() + 3)));
    }

    @Test
    void codeToSimulateHasNoTables() {
        assertThat(new Assembler(TargetOverride.NONE)
                        .assemble(new Source("in.s", SMALL))
                        .sections())
                .extracting(Section::name)
                .containsExactly(".text");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            .loc 1 2                                             | no '.file 1' comes before it
            .file 2 "a"                                          | but no file 1
            .file 1 "a"; .file 1 "b"                             | already a file 1
            .file 1 "a" md5 12                                   | hexadecimal digits
            .file 1 "a"; .loc 1 2 view 3                         | no option 'view'
            .cfi_startproc                                       | has no '.cfi_endproc'
            .cfi_startproc; .cfi_startproc; .cfi_endproc         | has no '.cfi_endproc'
            .cfi_undefined lr                                    | must lie between
            .cfi_negate_ra_state                                 | unknown directive '.cfi_negate_ra_state'
            .cfi_sections .sframe                                | found '.sframe'
            .cfi_startproc; .data; .cfi_endproc                  | not in the section
            .cfi_startproc; .cfi_offset r1, -6                   | a multiple of 4
            .cfi_startproc; .cfi_restore c1:0                    | each part of c1:0
            .cfi_startproc; .cfi_lsda 1, x                       | encoding '1'
            .cfi_startproc; .byte 0; .cfi_restore 1; .cfi_endproc | a whole number of words
            """)
    void whatCannotBeObeyedIsRefused(String text, String message) {
        assertThatThrownBy(() -> assemble(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private String linkedTables(Path object) {
        Path library = folder.resolve("out.so");
        OutsideTool.named("ld.lld-22").run("-shared", "-Ttext=0x100000", object, "-o", library);
        OutsideTool dump = OutsideTool.named("llvm-dwarfdump-22");
        return dump.run("--verify", library)
                + dump.run("--all", library)
                + OutsideTool.named("llvm-readelf-22").run("-x.places", library)
                + OutsideTool.named("llvm-symbolizer-22").run("-e", library, "0x100004", "0x100008", "0x1495d8");
    }

    private static String hex(ObjectFile object, String name) {
        return object.sections().stream()
                .filter(section -> section.name().equals(name))
                .map(section -> HexFormat.of().formatHex(section.contents()))
                .findFirst()
                .orElseThrow();
    }

    private static byte[] assemble(String text) {
        return Assembly.assemble(new Source("in.s", text), TargetOverride.NONE);
    }

    private static String sample() throws IOException {
        try (InputStream in = requireNonNull(DwarfTest.class.getResourceAsStream("tables.s"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
