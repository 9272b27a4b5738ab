package hvx.sim.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;

/** Calls a meaning on values. */
public final class Evaluation {
    private Evaluation() {}

    /** Computes new results, with USR zero. */
    public static List<Datum> of(Meaning meaning, int vectorBytes, List<? extends Datum> values) {
        assertThat(values).hasSameSizeAs(meaning.arguments());
        Status status = new Status();
        List<Datum> outcome = new ArrayList<>();
        List<VectorDatum> vectors = new ArrayList<>();
        for (Shape shape : meaning.results()) {
            if (shape.zero(vectorBytes) instanceof VectorDatum result) {
                outcome.add(result);
                vectors.add(result);
            }
        }
        long[] scalars = new long[Operation.SCALARS];
        int count = 0;
        for (Datum value : values) {
            if (value instanceof Datum.Scalar scalar) {
                scalars[count++] = scalar.bits();
            } else {
                vectors.add((VectorDatum) value);
            }
        }
        long returned = meaning.operation()
                .apply(status, vectors.toArray(new VectorDatum[0]), scalars[0], scalars[1], scalars[2], scalars[3]);
        if (outcome.isEmpty()) {
            outcome.add(new Datum.Scalar(returned));
            if (meaning.results().size() == 2) {
                outcome.add(new Datum.Scalar(status.predicate()));
            }
        }
        return outcome;
    }
}
