package hvx.sim.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MeaningsTest {

    @Test
    void anAccumulatorIsAResultAndAnArgument() {
        Meaning meaning = Meanings.find("V6_vmpyub_acc").orElseThrow();

        assertThat(meaning.results()).containsExactly(Shape.VECTOR_PAIR);
        assertThat(meaning.arguments()).containsExactly(Shape.VECTOR_PAIR, Shape.VECTOR, Shape.WORD);
    }

    @Test
    void givesASecondScalarResult() {
        List<Datum> sumAndCarry = Evaluation.of(
                Meanings.find("A4_addp_c").orElseThrow(),
                128,
                List.of(new Datum.Scalar(-1), new Datum.Scalar(2), new Datum.Scalar(1)));

        assertThat(sumAndCarry).containsExactly(new Datum.Scalar(2), new Datum.Scalar(0xff));
    }

    /** Only v65 has this form, and QEMU lacks it. */
    @Test
    void aPairOfScalarsGivesTwoDotProducts() {
        Vector bytes = Samples.lanes(Lane.B, 64, i -> i % 4 - 1);
        Datum weights = new Datum.Scalar(0x0101_01ff_0403_0201L);

        assertThat(Samples.run("V6_vrmpybub_rtt", 64, bytes, weights))
                .isEqualTo(new VectorPair(Samples.lanes(Lane.W, 64, i -> 10), Samples.lanes(Lane.W, 64, i -> -252)));
    }
}
