package hvx.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicShape;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.InstructionTable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;

/** Code names an instruction or an intrinsic by its constant. Only the readers of tables and of users' text spell one. */
class InstructionNamesTest {
    private static final Pattern READERS =
            Pattern.compile("hvx\\.core\\.(isa\\..*|asm\\.match\\..*|ir\\.Intrinsic(Table.*)?)");

    /** Any part of a name that shows its kind, so that one cannot be built from pieces. */
    private static final Pattern PIECES =
            Pattern.compile("\\b(V6|[ACFJLMSY]\\d)_(?![A-Z]{4})|^V6\\.|llvm\\\\?\\.(hexagon|$|\\(|("
                    + Stream.of(Intrinsic.values())
                            .map(intrinsic -> intrinsic.toString().split("\\.", -1)[0])
                            .filter(first -> !first.isEmpty() && !first.equals("dbg"))
                            .distinct()
                            .collect(Collectors.joining("|"))
                    + ")\\b)|^_acc$");

    private static final Set<String> WHOLE_NAMES = wholeNames();

    @Test
    void noLiteralSpellsAName() throws IOException {
        List<String> found = new ArrayList<>();
        int seen = 0;
        for (JavaClass type : ArchitectureTest.PRODUCT) {
            for (String literal : READERS.matcher(type.getName()).matches() ? List.<String>of() : literals(type)) {
                seen++;
                if (isName(literal)) {
                    found.add(type.getName() + ": " + literal);
                }
            }
        }

        assertThat(seen).isGreaterThan(1000);
        assertThat(found).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A2_add",
                "V6_",
                "vaddh",
                "pred.not",
                "_acc",
                "llvm.",
                "llvm.hexagon.",
                "llvm.smax.i32",
                "llvm\\.masked\\..*",
                "masked.load",
                "ctpop",
                "Rd = memw(Rs+##s11:2)"
            })
    void theseWouldBeFound(String literal) {
        assertThat(isName(literal)).isTrue();
    }

    @Test
    void onlyReadersLookAtASyntaxOrLookANameUp() {
        noClasses()
                .that()
                .haveNameNotMatching(READERS.pattern() + "|hvx\\.core\\.(rules|meaning)\\..*")
                .should()
                .callMethod(Form.class, "syntax")
                .orShould()
                .callMethod(HexagonOp.class, "valueOf", String.class)
                .orShould()
                .callMethod(InstructionTable.class, "named", String.class)
                .orShould()
                .callMethod(IntrinsicTable.class, "hexagonOp", String.class)
                .check(ArchitectureTest.PRODUCT);
    }

    /** Several lines are a program, which goes to a reader. */
    private static boolean isName(String literal) {
        return WHOLE_NAMES.contains(literal)
                || (literal.lines().count() == 1 && PIECES.matcher(literal).find());
    }

    private static Set<String> wholeNames() {
        Set<String> names = new HashSet<>();
        for (HexagonOp op : HexagonOp.values()) {
            if (op.name().startsWith("V6_")) {
                names.addAll(List.of(op.shortName(), op.shortName().replace('_', '.')));
            }
        }
        InstructionTable.forms().stream()
                .map(Form::syntax)
                .filter(syntax -> syntax.contains(" "))
                .forEach(names::add);
        for (Intrinsic intrinsic : Intrinsic.values()) {
            boolean isOfC = intrinsic.has(IntrinsicTrait.BULK)
                    || intrinsic
                            .shape()
                            .filter(shape -> shape.domain() == IntrinsicShape.Domain.FLOATS)
                            .isPresent();
            if (!isOfC || intrinsic.toString().contains(".")) {
                names.add(intrinsic.toString());
            }
        }
        // These are also words of the assembler's expressions, and of the table's meanings.
        names.removeAll(List.of("", "lo", "hi", "abs"));
        return names;
    }

    private static List<String> literals(JavaClass type) throws IOException {
        int stringTag = 8;
        List<String> literals = new ArrayList<>();
        try (InputStream in = type.getSource().orElseThrow().getUri().toURL().openStream()) {
            ClassReader pool = new ClassReader(in);
            char[] buffer = new char[pool.getMaxStringLength()];
            for (int item = 1; item < pool.getItemCount(); item++) {
                if (pool.getItem(item) != 0 && pool.readByte(pool.getItem(item) - 1) == stringTag) {
                    literals.add((String) pool.readConst(item, buffer));
                }
            }
        }
        return literals;
    }
}
