package hvx.core.rules;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleCheckerTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            generic; add(a, b) | plus(a, b); nothing is named plus
            generic; add(a, b) | add(a, c); the pattern has no c
            generic; add(a, b) | add(a, b; expected ,
            generic; add(a, b); a rule has two sides
            generic; a | a; a pattern starts with an operation
            generic; add.i33(a, b) | a; no type is named i33
            generic; add(a) | a; nothing has the types and operands
            generic; fadd.i32(a, b) | a; nothing has the types and operands
            generic; zext.i16.i8(a) | 0; nothing has the types and operands
            generic; add(a, zext(a)) | a; nothing has the types and operands
            generic; trunc(zext(a)) | a; a is i5, where i1 is wanted
            generic; add.i32(a, b) | eq(a, b); eq is i1, where i32 is wanted
            generic; add.i32(a, b) | fadd(a, b); fadd cannot make i32 of i32
            generic; add.i32(a, b) | zext(zext.i64(a)); zext cannot make i32 of i64
            generic; add.i32(a, b) | trunc(zext(a)); nothing tells the type of the operand of trunc
            generic; add.i32(a, b) | sub(a); sub takes 2 operands, not 1
            generic; add(a, b) if b > 0 | a; b is not a constant
            generic; add(a, b) if least(sub(a, b)) > 0 | a; sub is not part of the pattern
            generic; add(a, #k) | add(a, mask(k, 1)); mask has too many arguments
            vector; add.i16(a, b) | V6_vaddubh(a, b); a is <64 x i32>, where <32 x i32> is wanted
            vector; eq.i16(a, b) | V6_vaddh(a, b); V6_vaddh is <32 x i32>, where <128 x i1> is wanted
            vector; shl.i16(a, b) | V6_vaslh(a, b); b is <32 x i32>, where i32 is wanted
            vector; trunc.i32.i8(a) | V6_vshuffeb(a, a); lanes of i32 do not line up
            vector; add.i16(a, b) | add(b, a); add is no instruction
            scalar; add.i32(a, b) | A2_addi(a, b); b is not a constant
            scalar; add.i64(a, b) | A2_add(a, b); a is i64, where i32 is wanted
            scalar; and.i1(a, b) | A2_and(a, b); a is i1, where i32 is wanted
            scalar; add.i32(a, b) | A2_add(a, b, b); A2_add takes 2 operands, not 3
            scalar; add.i32(a, b) | low(a); a is i32, where i64 is wanted
            scalar; add.i32(a, b) | second(A2_add(a, b)); A2_add is no instruction with such a result
            """)
    void aBadRuleIsRefusedWithItsPlaceAndCause(String kind, String rule, String cause) {
        String text = "kind " + kind + "\n# A comment.\nlet same(x) | \\\n    x\n" + rule;

        assertThat(RuleChecker.faults("bad.rules", text).getOnly())
                .startsWith("bad.rules:5")
                .contains(cause);
    }

    @Test
    void eachClauseMustBindWhatTheRuleUses() {
        String text = "let either(x, y) | sub(x, y)\nlet either(x, y) | xor(x, -1)\nadd(a, either(b, c)) | c";

        assertThat(RuleChecker.faults("bad.rules", text).getOnly()).contains("c is not part of the pattern");
    }

    @Test
    void aDefinitionMayNotUseItself() {
        assertThat(RuleChecker.faults("bad.rules", "let f(x) | f(x)\nadd(a, b) | f(a)")
                        .getOnly())
                .contains("f is defined by itself");
    }
}
