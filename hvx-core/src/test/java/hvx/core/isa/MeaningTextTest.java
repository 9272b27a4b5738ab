package hvx.core.isa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.Meaning;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeaningTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            d = s + t >> 1                 @ 7fffffff @ 7fffffff @ 7fffffff @ false
            d = s & t == 0                 @ 5        @ 2        @ 1        @ false
            d = sat(s + t)                 @ 7fffffff @ 1        @ 7fffffff @ true
            d.h[i] = sat(s[i] - t[1 - i])  @ 80000005 @ 00020001 @ 80000003 @ true
            d.ub[i] = st.dealt[i]          @ 44332211 @ ddccbbaa @ 22bb11aa @ false
            d = sum(k: 4, s.b[k] * t.b[k]) @ 0102ff04 @ 01010101 @ 6        @ false
            d = s << t.s7                  @ 3        @ 7f       @ 3        @ false
            let twice = 2 * s; d = twice   @ 3        @ 0        @ 6        @ false
            """)
    void computesOnExactIntegers(String text, String s, String t, String result, boolean overflows) {
        Meaning meaning = parse("Rd = f(Rs,Rt)", text);

        assertThat(meaning.evaluate(List.of(new BigInteger(s, 16), new BigInteger(t, 16))))
                .isEqualTo(new Meaning.Outcome(List.of(new BigInteger(result, 16)), overflows));
    }

    @Test
    void eachNodeKnowsItsWidth() {
        LaneExpr average = parse("Vd.ub = vavg(Vu.ub,Vv.ub):rnd", "d[i] = (u[i] + v[i] + 1) >> 1")
                .assignments()
                .get(0)
                .value();

        assertThat(average.range().bits()).isEqualTo(8);
        assertThat(average.operands().get(0).range().bits()).isEqualTo(9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            d[i] = w[i]              @ w is no argument
            u[i] = 0                 @ u is no result
            d.lo[i] = u[i]           @ each result must be assigned once
            d[i] = u                 @ u needs an index
            d[i] = u.hi[i]           @ this operand has no .hi
            d[i] = u[i] << t         @ distance
            d[i] = half(u[i])        @ half is no function
            d[i] = popcount(u.b[i])  @ unsigned
            d[i] = (u[i]             @ expected ')'
            d[i] = u[i] +            @ a value is missing
            """)
    void namesAMistake(String text, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse("Vdd.h = f(Vu.h,Rt)", text))
                .withMessageContaining(text)
                .withMessageContaining(message);
    }

    private static Meaning parse(String syntax, String text) {
        return new MeaningText(syntax, text).meaning(128).orElseThrow();
    }
}
