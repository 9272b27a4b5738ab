package hvx.codegen.types;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;
import static hvx.core.ir.Shapes.withBits;

import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.PartialAccess;
import hvx.codegen.legal.TypeTable;
import hvx.core.api.Source;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Expands integers into 32-bit limbs, the lowest first: scalars of more than 64 bits, and lanes of more than 32. The
 * limbs of a vector are vectors of words with as many lanes, so carries need no permutes.
 */
public final class Limbs extends Splitter {
    private static final int WORD = Integer.SIZE;

    /** The work on a product grows with the cube of its width. */
    private static final int MOST_PRODUCT_BITS = 1024;

    public Limbs(Legalization job) {
        super(job);
    }

    @Override
    boolean covers(Type type) {
        return job.table().action(type) == TypeTable.Action.EXPAND;
    }

    @Override
    ListIterable<Type> partTypes(Type type) {
        return listOf(bits(type) / WORD, limb -> withBits(type, WORD));
    }

    @Override
    ListIterable<Value> takeApart(Value value, Builder ir) {
        Type word = withBits(value.type(), WORD);
        IntFunction<Value> limb = Numbers.isNumeric(value)
                ? index ->
                        Numbers.tabulate(word, lane -> Numbers.lane(value, lane).shiftRight(index * WORD))
                : index -> ir.trunc(ir.lshr(value, index * WORD), WORD);
        return listOf(bits(value) / WORD, limb);
    }

    @Override
    ListIterable<Value> rewrite(Instruction instruction, Builder ir) {
        Value first = instruction.operand(0);
        return switch (instruction.opcode()) {
            case ZEXT, SEXT -> extend(first, bits(instruction) / WORD, instruction.is(Opcode.SEXT), ir);
            case TRUNC -> assemble(parts(first, ir), instruction.type(), ir);
            case LOAD ->
                fromWords(
                        PartialAccess.of(instruction, job).load(wordsOf(instruction.type()), 0),
                        instruction.type(),
                        ir);
            case STORE -> {
                PartialAccess.of(instruction, job).store(asWords(first, ir), 0);
                yield Lists.fixedSize.empty();
            }
            case BITCAST -> fromWords(asWords(first, ir), instruction.type(), ir);
            case EXTRACTELEMENT ->
                assemble(
                        parts(first, ir).collect(limb -> ir.extract(limb, instruction.operand(1))),
                        instruction.type(),
                        ir);
            case SELECT -> {
                ListIterable<Value> ifFalse = parts(instruction.operand(2), ir);
                yield parts(instruction.operand(1), ir)
                        .collectWithIndex((limb, index) -> ir.select(first, limb, ifFalse.get(index)));
            }
            default -> binary(instruction, parts(first, ir), parts(instruction.operand(1), ir), ir);
        };
    }

    private ListIterable<Value> binary(
            Instruction instruction, ListIterable<Value> left, ListIterable<Value> right, Builder ir) {
        LimbArithmetic arithmetic = new LimbArithmetic(job, ir);
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.MUL && bits(instruction) > MOST_PRODUCT_BITS) {
            Source source = job.function().module().source();
            throw source.error(
                    instruction.line(),
                    instruction.column(),
                    "this is over the limit of " + MOST_PRODUCT_BITS + " bits for a product");
        }
        return switch (opcode) {
            case AND, OR, XOR -> listOf(left.size(), limb -> ir.binary(opcode, left.get(limb), right.get(limb)));
            case ADD, SUB -> arithmetic.addOrSubtract(opcode, left, right);
            case MUL -> arithmetic.multiply(left, right);
            case SHL, LSHR, ASHR -> arithmetic.shift(opcode, left, right.getFirst());
            case ICMP -> Lists.fixedSize.of(arithmetic.compare(instruction.detail(Comparison.class), left, right));
            case SHUFFLEVECTOR ->
                listOf(
                        left.size(),
                        limb -> ir.emit(
                                opcode,
                                withBits(instruction.type(), WORD),
                                instruction.detail(),
                                left.get(limb),
                                right.get(limb)));
            case INSERTELEMENT ->
                listOf(left.size(), limb -> ir.insert(left.get(limb), right.get(limb), instruction.operand(2)));
            default -> throw new IllegalStateException(opcode + " on " + instruction.type() + " was not expanded");
        };
    }

    private ListIterable<Value> extend(Value value, int count, boolean signed, Builder ir) {
        ListIterable<Value> low = parts(ir.resize(value, Shapes.ceilingQuotient(bits(value), WORD) * WORD, signed), ir);
        Value fill = signed ? ir.sign(low.getLast()) : Numbers.of(low.getLast().type(), 0);
        return listOf(count, limb -> limb < low.size() ? low.get(limb) : fill);
    }

    /** A value of the type from its limbs, of which there may be too many. */
    private ListIterable<Value> assemble(ListIterable<Value> limbs, Type type, Builder ir) {
        int bits = bits(type);
        if (covers(type)) {
            return limbs.take(bits / WORD);
        }
        Value low = ir.zext(limbs.getFirst(), bits);
        return Lists.fixedSize.of(bits <= WORD ? low : ir.or(low, ir.shl(ir.zext(limbs.get(1), bits), WORD)));
    }

    /** A vector with its bytes in the order of memory. */
    private Value asWords(Value value, Builder ir) {
        if (!covers(value.type())) {
            return value;
        }
        ListIterable<Value> limbs = parts(value, ir);
        int count = limbs.size();
        return ir.shuffle(
                ir.concatenate(limbs), count * lanes(value), word -> word % count * lanes(value) + word / count);
    }

    private ListIterable<Value> fromWords(Value bytes, Type type, Builder ir) {
        if (!covers(type)) {
            return Lists.fixedSize.of(ir.bitcast(bytes, type));
        }
        Value words = ir.bitcast(bytes, wordsOf(type));
        int count = bits(type) / WORD;
        return listOf(count, limb -> ir.shuffle(words, lanes(type), lane -> lane * count + limb));
    }

    private static Type wordsOf(Type type) {
        return new Type.Vector((int) (Layout.bits(type) / WORD), Type.I32);
    }
}
