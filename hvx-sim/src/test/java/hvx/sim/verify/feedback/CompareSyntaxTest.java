package hvx.sim.verify.feedback;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Type;
import hvx.core.isa.Form;
import hvx.core.isa.InstructionTable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CompareSyntaxTest {
    @Test
    void everyCompareOfTheTableIsUnderstood() {
        assertThat(forms().filter(form -> form.syntax().matches(".*(cmp[bhw]?\\.|bitsclr|bitsset|=#0\\) jump).*")))
                .isNotEmpty()
                .filteredOn(form -> CompareSyntax.of(form).isEmpty())
                .isEmpty();
    }

    @Test
    void theLaneFollowsTheSyntax() {
        assertThat(laneOf("Qd = vcmp.gt(Vu.uh,Vv.uh)")).isEqualTo(new NumberType(Type.I16, true));
        assertThat(laneOf("Pd = cmp.gt(Rss,Rtt)")).isEqualTo(new NumberType(Type.I64, false));
        assertThat(laneOf("Pd = cmpb.gtu(Rs,Rt)")).isEqualTo(new NumberType(Type.I8, true));
        assertThat(laneOf("Pd = dfcmp.ge(Rss,Rtt)")).isEqualTo(new NumberType(Type.Floating.DOUBLE, false));
    }

    private static NumberType laneOf(String syntax) {
        return forms().filter(form -> form.syntax().equals(syntax))
                .flatMap(form -> CompareSyntax.of(form).stream())
                .findFirst()
                .orElseThrow()
                .lane();
    }

    /** A compound runs as its parts. */
    private static Stream<Form> forms() {
        return InstructionTable.forms().stream()
                .flatMap(form -> form.parts().isEmpty() ? Stream.of(form) : form.parts().stream());
    }
}
