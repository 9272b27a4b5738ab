package hvx.prove.rules;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.rules.Rule;
import hvx.core.rules.RuleChecker;
import hvx.core.rules.RuleFile;
import hvx.core.rules.TypedPattern;
import hvx.prove.rules.RuleProof.Outcome;
import hvx.prove.rules.RuleProof.Result;
import hvx.prove.term.BoundedSolver;
import hvx.testkit.RuleFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Proves every rule on integers, but for those that {@code unproved-rules.txt} lists. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RuleProofTest {
    @AutoClose
    private final BoundedSolver solver = new BoundedSolver();

    @Test
    void eachIntegerRuleIsProvedOrListed() throws IOException {
        MutableList<String> wrong = Lists.mutable.empty();
        MutableList<String> undecided = Lists.mutable.empty();
        int count = 0;
        for (Path path : RuleFiles.all()) {
            for (Rule rule : new RuleFile(path.toString(), Files.readString(path)).rules()) {
                ListIterable<TypedPattern> typings = TypedPattern.of(rule);
                if (typings.noneSatisfy(TypedPattern::computesFloats)) {
                    Result result = RuleProof.of(rule, typings, solver);
                    count++;
                    if (result.outcome() == Outcome.WRONG) {
                        wrong.add(rule + " is wrong " + result.detail());
                    } else if (result.outcome() == Outcome.UNDECIDED) {
                        undecided.add(RuleFiles.nameOf(path, rule.text()));
                    }
                }
            }
        }

        assertThat(wrong.makeString("\n")).isEmpty();
        assertThat(undecided)
                .as("the rules that unproved-rules.txt must list")
                .containsExactlyInAnyOrderElementsOf(RuleFiles.unproved());
        assertThat(100 * (count - undecided.size())).as("proved, of %d", count).isGreaterThanOrEqualTo(95 * count);
    }

    /** Each is wrong in another way, and most at very few values. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            generic; lshr(shl(x, #n), #n) if is_shift(n) | and(x, mask(bits(x) - n - 1)); it gives
            generic; udiv(x, #k) if k > 0 && k <= 3 | lshr(x, k - 1); k = 3
            generic; mul(x, #k) if popcount(unsigned(k)) <= 2 && k != 0 | shl(x, ctz(k)); it gives
            generic; sdiv.i32(x, 4) if least(x) >= -1 | ashr(x, 2); x = -1
            generic; smax.i32(x, 7) if most(x) >= 7 | x; it gives
            generic; smin.i32(x, #k) if least(x) <= k | x; it gives
            generic; and.i32(x, #k) if possible(x) & ~k <= 1 | x; it gives
            generic; eq.i64(add(x, #j), #k) if j != 123456789 || k != 5 | eq(x, k - j + (j == 123456789)); j = 123456789
            generic; sub:nsw(x, #k) | add:nsw(x, -k); it gives poison
            generic; select.i1(c, a, 0) | and(c, a); a is poison = 1
            generic; select(c, add(a, 1), 0) | select(c, sub(a, -1), sub(add(a, 1), add(a, 1))); it gives poison
            generic; lshr.i32(x, #n) | udiv(x, 1 << n); it divides wrongly
            generic; shl.i32(x, #n) if n > 40 | udiv(x, 0); it divides wrongly
            generic; add.i32(x, #k) if k > 5 && k < 3 | 0; its guards never hold
            generic; V6_vzb(V6_vdealb(a)) | V6_vunpackub(a); it gives
            vector; trunc.i32.i16(lshr(x, #n)) if n > 0 && n <= 16 | V6_vasrwh(V6_hi(x), V6_lo(x), n); n = 16
            vector; trunc.i32.i16(x) | V6_vshufeh(V6_lo(x), V6_hi(x)); it gives
            vector; zext.i8.i16(a) | V6_vunpackub(a); it gives
            vector; mul.i16(a, splat(k)) if fits_unsigned(k, 8) | V6_vmpyihb(a, repeat(k, 8)); it gives
            vector; eq.i16(a, b) | V6_veqb(a, b); it gives
            vector; add.i8(a, #k) if vector_bytes() == 64 | V6_vsubb(a, k); it gives
            vector; or.i32(a, #k) | V6_vor(a, V6_valignbi(k, k, k & 12)); an immediate does not fit
            scalar; sge.i32(a, #k) | C2_cmpgti(a, k - 1 + (k == 77)); k = 77
            scalar; ult.i32(a, #k) | C4_cmplteui(a, k - 1); k = 0
            scalar; zext.i8.i32(a) | A2_zxth(a); above a
            scalar; trunc.i32.i1(a) | C2_tfrrp(a); it gives
            scalar; trunc.i64.i32(a) | high(a); it gives
            scalar; V6_vror(a, and(c, #k)) if ~k % 64 == 0 | V6_vror(a, c); it gives
            """)
    void aWrongRuleGetsACounterexample(String kind, String text, String detail) {
        Rule rule = new RuleFile("planted.rules", "kind " + kind + "\n" + text)
                .rules()
                .getOnly();
        RuleChecker.check(rule);

        assertThat(RuleProof.of(rule, TypedPattern.of(rule), solver)).satisfies(result -> {
            assertThat(result.outcome()).isEqualTo(Outcome.WRONG);
            assertThat(result.detail()).contains(detail);
        });
    }
}
