package hvx.align;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.align.api.Aligner;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.testkit.Kernel;
import hvx.testkit.Kernels;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelsTest {
    static List<Kernel> kernels() {
        return Kernels.all();
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void keepsResultsAndLeavesNoMaskedAccess(Kernel kernel) {
        for (boolean always : List.of(false, true)) {
            Realigned result = realign(kernel, always);

            result.assertSameResults(30);
            assertThat(result.count("@llvm.masked.(load|store)")).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"group_overread_partial", "group_shift_zero", "overlapping_store_order", "straight_line"})
    void onRequestNoVectorAccessStaysUnaligned(String name) {
        assertThat(realign(Kernels.named(name), true).count("(load|store) <.*, align (?!128)"))
                .isZero();
    }

    @Test
    void typicalLoopsBecomeStreamsUnasked() {
        assertThat(Kernels.align().stream()
                        .filter(kernel -> !realign(kernel, false).hasStreams()))
                .extracting(Kernel::name)
                .containsExactly("straight_line");
    }

    @Test
    void aSecondRunChangesNothing() {
        String once = realign(Kernels.named("add_u8"), false).ir();

        assertThat(Aligner.standard().align(new Source("once.ll", once)).ir()).isEqualTo(once);
    }

    @Test
    void equalInputGivesEqualBytes() {
        for (Kernel kernel : Kernels.align()) {
            Source input = new Source(kernel.name(), kernel.ir());
            assertThat(Aligner.standard().align(input))
                    .isEqualTo(Aligner.standard().align(input));
        }
    }

    private static Realigned realign(Kernel kernel, boolean always) {
        return Realigned.of(new Source(kernel.name(), kernel.ir()), TargetOverride.NONE, always);
    }
}
