package hvx.core.timing;

import hvx.core.api.TimingModel;
import hvx.core.api.TimingModel.Parameter;
import hvx.core.isa.Form;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Operand.Role;
import hvx.core.isa.Property;
import hvx.core.isa.Unit;

/**
 * How many packets after its producer a value can be read without a stall; 1 is the very next packet. A result is ready
 * at one stage of the pipeline, an operand is needed at another, and a packet moves on two stages at a time. Values
 * that are forwarded within a packet ({@code .new}, {@code .cur}, {@code .tmp}) never stall.
 */
public final class Latency {
    /** From a vector store to a vector load of the same block. */
    public static final int VECTOR_STORE_TO_LOAD = (int) TimingModel.standard().get(Parameter.STORE_TO_LOAD);

    /** From a vector store to a scalar load of the same block. */
    public static final int VECTOR_STORE_TO_SCALAR_LOAD =
            (int) TimingModel.standard().get(Parameter.STORE_TO_SCALAR_LOAD);

    private static final int ADDRESS = 1;
    private static final int SCALAR_SOURCE = 2;
    private static final int SIMPLE_RESULT = 3;
    private static final int SLOW_RESULT = 4;
    private static final int FLOAT_RESULT = 5;
    private static final int EARLY_VECTOR_SOURCE = 5;
    private static final int LATE_VECTOR_SOURCE = 7;
    private static final int VECTOR_RESULT = 9;

    private Latency() {}

    public static int between(Form producer, Operand written, Form consumer, Operand read) {
        return packets(resultStage(producer, written), sourceStage(consumer, read));
    }

    private static int packets(int resultStage, int sourceStage) {
        return Math.max(1, (resultStage - sourceStage + 1) / 2);
    }

    private static int resultStage(Form form, Operand written) {
        if (isVector(written.kind())) {
            return VECTOR_RESULT;
        } else if (form.memory().isPresent()) {
            return form.memory().get().value().equals(written) ? SLOW_RESULT : SIMPLE_RESULT;
        }
        return switch (form.unit()) {
            case M, M3 -> form.has(Property.FLOAT_LATENCY) ? FLOAT_RESULT : SLOW_RESULT;
            case S, ALU64 ->
                form.has(Property.FLOAT_LATENCY)
                        ? FLOAT_RESULT
                        : written.role() == Role.READ_WRITE || form.has(Property.SLOW) ? SLOW_RESULT : SIMPLE_RESULT;
            case VEXTRACT -> VECTOR_RESULT;
            default -> SIMPLE_RESULT;
        };
    }

    private static int sourceStage(Form form, Operand read) {
        if (isVector(read.kind())) {
            return isEarly(form, read) ? EARLY_VECTOR_SOURCE : LATE_VECTOR_SOURCE;
        } else if (read.kind() == Kind.PREDICATE) {
            return SCALAR_SOURCE;
        } else if (form.memory().isPresent()) {
            MemoryAccess access = form.memory().get();
            return access.value().equals(read) ? SCALAR_SOURCE : ADDRESS;
        }
        boolean multiplies = form.unit() == Unit.M || form.unit() == Unit.M3;
        return multiplies && read.role() == Role.READ ? ADDRESS : SCALAR_SOURCE;
    }

    /** Multipliers, shifters and the permute network need their data early, but not an accumulator or a mask. */
    private static boolean isEarly(Form form, Operand read) {
        if (read.kind() == Kind.VECTOR_PREDICATE) {
            return false;
        }
        return switch (form.unit()) {
            case VP, VS, VS_VX, VX, VX_DV, VX_DV2, VZ, VSTOREU, VEXTRACT -> read.role() == Role.READ;
            // The shuffles that work in place have no other input.
            case VP_VS -> read.role() == Role.READ || form.results().size() == 2;
            default -> false;
        };
    }

    private static boolean isVector(Kind kind) {
        return switch (kind) {
            case VECTOR, VECTOR_PAIR, VECTOR_QUAD, VECTOR_PREDICATE -> true;
            default -> false;
        };
    }
}
