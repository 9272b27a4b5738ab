package hvx.prove.term;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BitVecSort;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.Model;
import com.microsoft.z3.Sort;
import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes formulas as Z3's expressions. */
final class Z3Formulas {
    private final Context z3;
    private final Map<BitVector, Expr<BitVecSort>> vectors = new HashMap<>();
    private final Map<BitVector, BoolExpr> truths = new HashMap<>();

    Z3Formulas(Context z3) {
        this.z3 = z3;
    }

    BoolExpr truth(BitVector formula) {
        BoolExpr known = truths.get(formula);
        if (known == null) {
            known = switch (formula.kind()) {
                case CONSTANT -> z3.mkBool(!formula.isZero());
                case AND -> z3.mkAnd(new BoolExpr[] {truth(formula.operand(0)), truth(formula.operand(1))});
                case OR -> z3.mkOr(new BoolExpr[] {truth(formula.operand(0)), truth(formula.operand(1))});
                case SUM -> parity(formula);
                case CHOICE ->
                    (BoolExpr)
                            z3.mkITE(truth(formula.operand(0)), truth(formula.operand(1)), truth(formula.operand(2)));
                case EQUAL -> z3.mkEq(vector(formula.operand(0)), vector(formula.operand(1)));
                case BELOW -> z3.mkBVULT(vector(formula.operand(0)), vector(formula.operand(1)));
                case LESS -> z3.mkBVSLT(vector(formula.operand(0)), vector(formula.operand(1)));
                default -> z3.mkEq(operation(formula), z3.mkBV(1, 1));
            };
            truths.put(formula, known);
        }
        return known;
    }

    Valuation valuesIn(Model model) {
        return new Valuation((unknown, values) -> {
            List<Expr<BitVecSort>> operands = IntStream.range(0, values.size())
                    .<Expr<BitVecSort>>mapToObj(index ->
                            number(values.get(index), unknown.operand(index).width()))
                    .toList();
            return ((BitVecNum) model.eval(unknown(unknown, operands), true)).getBigInteger();
        });
    }

    private BoolExpr parity(BitVector sum) {
        BoolExpr terms =
                sum.operands().stream().map(this::truth).reduce(z3::mkXor).orElseThrow();
        return sum.shape.numbers().get(sum.operands().size()).signum() == 0 ? terms : z3.mkNot(terms);
    }

    private Expr<BitVecSort> vector(BitVector formula) {
        Expr<BitVecSort> known = vectors.get(formula);
        if (known == null) {
            known = formula.width() == 1 ? z3.mkITE(truth(formula), z3.mkBV(1, 1), z3.mkBV(0, 1)) : operation(formula);
            vectors.put(formula, known);
        }
        return known;
    }

    private Expr<BitVecSort> operation(BitVector formula) {
        List<Expr<BitVecSort>> operands = new ArrayList<>();
        formula.operands().forEach(operand -> operands.add(vector(operand)));
        if (operands.isEmpty()) {
            return formula.isConstant() ? number(formula.value(), formula.width()) : unknown(formula, operands);
        }
        Expr<BitVecSort> first = operands.get(0);
        Expr<BitVecSort> last = operands.get(operands.size() - 1);
        int added = formula.width() - formula.operand(0).width();
        return switch (formula.kind()) {
            case FUNCTION, BYTE -> unknown(formula, operands);
            case TABLE -> entry(formula, first, formula.operand(0).range.max().bitLength() - 1, BigInteger.ZERO);
            case SUM -> sum(formula, operands);
            case PRODUCT -> z3.mkBVMul(first, last);
            case AND -> z3.mkBVAND(first, last);
            case OR -> z3.mkBVOR(first, last);
            case XOR -> z3.mkBVXOR(first, last);
            case SHIFT_LEFT -> z3.mkBVSHL(first, last);
            case SHIFT_RIGHT -> z3.mkBVLSHR(first, last);
            case SHIFT_RIGHT_SIGNED -> z3.mkBVASHR(first, last);
            case QUOTIENT -> z3.mkBVUDiv(first, last);
            case REMAINDER -> z3.mkBVURem(first, last);
            case EXTRACT ->
                z3.mkExtract(
                        formula.value().intValue() + formula.width() - 1,
                        formula.value().intValue(),
                        first);
            case ZERO_EXTEND -> z3.mkZeroExt(added, first);
            case SIGN_EXTEND -> z3.mkSignExt(added, first);
            case CONCATENATE -> z3.mkConcat(first, last);
            case CHOICE -> z3.mkITE(truth(formula.operand(0)), operands.get(1), last);
            case CONSTANT, VARIABLE, EQUAL, BELOW, LESS ->
                throw new IllegalStateException(formula.kind() + " is no operation on vectors");
        };
    }

    /** What is taken away is summed apart, since a negative factor has many bits set. */
    private Expr<BitVecSort> sum(BitVector sum, List<Expr<BitVecSort>> terms) {
        int width = sum.width();
        Expr<BitVecSort> rising = number(sum.shape.numbers().get(terms.size()), width);
        Expr<BitVecSort> falling = number(BigInteger.ZERO, width);
        for (int index = 0; index < terms.size(); index++) {
            BigInteger factor = Numbers.signed(sum.shape.numbers().get(index), width);
            Expr<BitVecSort> term = factor.abs().bitCount() == 1
                    ? z3.mkBVSHL(terms.get(index), number(BigInteger.valueOf(factor.getLowestSetBit()), width))
                    : z3.mkBVMul(number(factor.abs(), width), terms.get(index));
            rising = factor.signum() > 0 ? z3.mkBVAdd(rising, term) : rising;
            falling = factor.signum() > 0 ? falling : z3.mkBVAdd(falling, term);
        }
        return z3.mkBVAdd(rising, z3.mkBVAdd(z3.mkBVNot(falling), number(BigInteger.ONE, width)));
    }

    /** A tree over the bits of the index, from this one down, for the entries from {@code first} on. */
    private Expr<BitVecSort> entry(BitVector table, Expr<BitVecSort> index, int bit, BigInteger first) {
        List<BigInteger> entries = table.shape.numbers();
        if (first.compareTo(BigInteger.valueOf(entries.size())) >= 0) {
            return number(BigInteger.ZERO, table.width());
        }
        return bit < 0
                ? number(entries.get(first.intValue()), table.width())
                : z3.mkITE(
                        z3.mkEq(z3.mkExtract(bit, bit, index), z3.mkBV(1, 1)),
                        entry(table, index, bit - 1, first.setBit(bit)),
                        entry(table, index, bit - 1, first));
    }

    /** A variable, or a function at these operands. One that commutes gets its first two in order. */
    private Expr<BitVecSort> unknown(BitVector formula, List<Expr<BitVecSort>> operands) {
        List<Expr<BitVecSort>> ordered = new ArrayList<>(operands);
        if (formula.name().startsWith(Formulas.COMMUTING)) {
            BoolExpr rises = z3.mkBVULE(operands.get(0), operands.get(1));
            ordered.set(0, z3.mkITE(rises, operands.get(0), operands.get(1)));
            ordered.set(1, z3.mkITE(rises, operands.get(1), operands.get(0)));
        }
        Sort[] sorts = formula.operands().stream()
                .map(operand -> z3.mkBitVecSort(operand.width()))
                .toArray(Sort[]::new);
        return z3.mkApp(
                z3.mkFuncDecl(formula.name(), sorts, z3.mkBitVecSort(formula.width())),
                ordered.toArray(new Expr<?>[0]));
    }

    private BitVecExpr number(BigInteger value, int width) {
        return z3.mkBV(value.toString(), width);
    }
}
