package hvx.sim.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.isa.InstructionTable;
import hvx.core.isa.StatusUse;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The code generator moves an instruction freely unless the table says that it uses USR, so the table must be right. */
class StatusUseTest {
    private static final int TRIALS = 1500;
    private static final int ROUND_UPWARD = 3 << 22;
    /** Halves of which the limits of the integer types, infinities and both kinds of NaN are made. */
    private static final int[] HALVES = {0, 0, 1, 2, 0x7fff, 0x8000, 0x8000, 0xffff, 0x7f80, 0x7ff0, 0x8080, 0x7f7f};

    private record Row(String name, StatusUse stated, Meaning meaning) {}

    private final Random random = new Random(11);

    @Test
    void whatTouchesTheRegisterInARunIsMarked() {
        List<Row> rows = rows().filter(StatusUseTest::seesStatus).toList();
        assertThat(rows).hasSizeGreaterThan(300);
        assertThat(rows.stream().flatMap(row -> Stream.of(observed(row.meaning()))
                        .filter(seen -> seen != StatusUse.NONE && seen != row.stated())
                        .map(seen -> row.name() + " " + seen)))
                .isEmpty();
    }

    @Test
    void whatIsMarkedHasTheRegisterInItsMeaning() {
        assertThat(rows().filter(row -> row.stated() != StatusUse.NONE && !seesStatus(row))
                        .map(Row::name))
                .isEmpty();
    }

    @Test
    void theRunsFindSaturationThatTheSyntaxDoesNotShow() {
        assertThat(List.of("S2_vcrotate", "S2_vcnegh", "A5_ACS", "S5_asrhub_rnd_sat"))
                .allMatch(name -> observed(Meanings.find(name).orElseThrow()) == StatusUse.SATURATES);
    }

    /** Every form, and every intrinsic, since some of those have no form. */
    private static Stream<Row> rows() {
        Stream<Row> forms = InstructionTable.forms().stream().flatMap(form -> Meanings.find(form.operation()).stream()
                .map(meaning -> new Row(form.operation(), form.statusUse(), meaning)));
        Stream<Row> intrinsics = Meanings.names().stream()
                .flatMap(name -> InstructionTable.named(name).stream())
                .filter(intrinsic -> intrinsic.findForm().isEmpty())
                .map(intrinsic -> new Row(
                        intrinsic.name(),
                        intrinsic.statusUse(),
                        Meanings.find(intrinsic.name()).orElseThrow()));
        return Stream.concat(forms, intrinsics);
    }

    private static boolean seesStatus(Row row) {
        return List.of(row.meaning().method().getParameterTypes()).contains(Status.class);
    }

    private StatusUse observed(Meaning meaning) {
        Status nearest = new Status();
        Status upward = new Status();
        upward.setUsr(ROUND_UPWARD);
        boolean rounds = false;
        for (int trial = 0; trial < TRIALS; trial++) {
            long[] operands = meaning.arguments().stream().mapToLong(this::draw).toArray();
            rounds |= apply(meaning, nearest, operands) != apply(meaning, upward, operands);
        }
        return rounds || nearest.usr() > Status.SATURATED
                ? StatusUse.FLOAT
                : nearest.usr() == 0 ? StatusUse.NONE : StatusUse.SATURATES;
    }

    private static long apply(Meaning meaning, Status status, long[] operands) {
        long[] all = Arrays.copyOf(operands, Operation.SCALARS);
        return meaning.operation().apply(status, new VectorDatum[0], all[0], all[1], all[2], all[3]);
    }

    private long draw(Shape shape) {
        long bits = 0;
        for (int half = 0; half < 4; half++) {
            bits = bits << 16
                    | (random.nextInt(6) == 0 ? random.nextInt(1 << 16) : HALVES[random.nextInt(HALVES.length)]);
        }
        return shape == Shape.WORD ? (int) bits : bits;
    }
}
