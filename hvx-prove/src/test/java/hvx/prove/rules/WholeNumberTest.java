package hvx.prove.rules;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Numbers;
import hvx.core.rules.Bindings;
import hvx.core.rules.Rule;
import hvx.core.rules.RuleFile;
import hvx.core.rules.Term;
import hvx.core.rules.TypedPattern;
import hvx.prove.rules.SymbolicMatch.Distances;
import hvx.prove.rules.SymbolicMatch.Lengths;
import hvx.prove.term.Formulas;
import hvx.prove.term.Limits;
import hvx.prove.term.Valuation;
import java.math.BigInteger;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WholeNumberTest {
    private static final int BITS = 5;

    /** At every pair of constants, so that a proof is of the guard that the matcher obeys. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "j + k",
                "j - unsigned(k)",
                "j * k",
                "~j & k",
                "unsigned(j) & k",
                "j & 100",
                "j << (k >> 1)",
                "j >> (k >> 1)",
                "unsigned(j) >> k % 8",
                "j / 4 + k % 4",
                "unsigned(j) / 3 * 7 + unsigned(k) % 7",
                "min(j, unsigned(k))",
                "max(j, -k)",
                "pick(j, ctz(k), 3)",
                "ctz(j)",
                "1 << ctz(j)",
                "popcount(j)",
                "popcount(j + k) == 1",
                "length(j * k)",
                "length(unsigned(j))",
                "j || ctz(k)",
                "j && ctz(k)",
                "!j",
                "j == unsigned(k)",
                "j != k",
                "j < k",
                "j <= unsigned(k)",
                "unsigned(j) > unsigned(k)",
                "j >= -k",
                "(j < k) - (k < j)"
            })
    void aFormulaHasTheValueThatTheMatcherComputes(String expression) {
        Rule rule = new RuleFile("sample.rules", "add(#j, #k) if bits(j) == " + BITS + " | " + expression)
                .rules()
                .getOnly();
        TypedPattern pattern = TypedPattern.of(rule).getFirst();
        Formulas all = new Formulas(new Limits(Duration.ofHours(1), 2048));
        WholeNumber number = new SymbolicMatch(all, rule, pattern, new Lengths(128, 1), Distances.NOT_ALL_SMALL)
                .number(rule.replacement());
        for (int both = 0; both < 1 << (2 * BITS); both++) {
            BigInteger j = BigInteger.valueOf(both);
            BigInteger k = j.shiftRight(BITS);
            Bindings bindings = pattern.placeholders();
            for (Term constant : rule.pattern().arguments()) {
                bindings.bind(
                        constant,
                        Numbers.of(
                                pattern.type(),
                                ((Term.Variable) constant).name().equals("j") ? j : k));
            }
            Valuation values =
                    new Valuation((unknown, operands) -> unknown.name().equals("j") ? j : k);
            BigInteger found =
                    values.holds(number.exists()) ? Numbers.signed(values.of(number.at(Long.SIZE)), Long.SIZE) : null;

            assertThat(found).as("at %d", both).isEqualTo(bindings.evaluate(rule.replacement()));
        }
    }
}
