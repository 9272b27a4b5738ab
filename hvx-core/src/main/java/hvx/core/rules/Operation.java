package hvx.core.rules;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.withBits;

import hvx.core.analysis.Bits;
import hvx.core.analysis.KnownBits;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Folding;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.jspecify.annotations.Nullable;

/**
 * An instruction as patterns see it.
 *
 * @param source the type of the first operand
 */
public record Operation(
        Mnemonic mnemonic, Type source, Type result, ImmutableSet<Flag> flags, ListIterable<Value> operands) {
    private static final Detail IN_BYTES = new Detail.Indexing(Type.I8, "");

    public static Operation of(Instruction instruction) {
        MutableList<Value> operands = instruction.operands();
        Mnemonic mnemonic = Mnemonic.of(instruction.opcode());
        if (instruction.detail() instanceof Comparison condition) {
            mnemonic = new Mnemonic(instruction.opcode(), condition);
        } else if (instruction.is(Opcode.CALL)) {
            Optional<HexagonOp> op = instruction.hexagonOp();
            mnemonic = new Mnemonic(Opcode.CALL, op.isPresent() ? op.get() : instruction.intrinsic());
            operands = operands.take(operands.size() - (mnemonic.hasPoisonFlag() ? 2 : 1));
        } else if (isOffset(instruction)) {
            mnemonic = new Mnemonic(Opcode.CALL, Mnemonic.Helper.OFFSET);
        }
        Type source =
                operands.isEmpty() ? instruction.type() : operands.getFirst().type();
        return new Operation(mnemonic, source, instruction.type(), instruction.flags(), operands);
    }

    /** Whether it moves a pointer by a word that counts bytes. */
    public static boolean isOffset(Instruction step) {
        return step.is(Opcode.GETELEMENTPTR)
                && step.detail().equals(IN_BYTES)
                && step.operandCount() == 2
                && step.operand(1).type().equals(Type.I32);
    }

    /** A vector seen as the pattern's splat, or a constant one as its extension, though no one instruction says so. */
    static @Nullable Operation implied(Term.Apply pattern, Value vector) {
        Mnemonic mnemonic = pattern.mnemonic();
        Value operand = null;
        if (mnemonic.variant() == Mnemonic.Helper.SPLAT && isVector(vector)) {
            operand = Numbers.uniform(vector)
                    .<Value>map(number -> Numbers.of(Type.scalarOf(vector.type()), number))
                    .or(() -> Shapes.splatted(vector))
                    .orElse(null);
        } else if ((mnemonic.opcode() == Opcode.ZEXT || mnemonic.opcode() == Opcode.SEXT)
                && pattern.source() != null
                && hasElement(vector.type(), pattern.result())
                && isVector(vector)
                && Numbers.isNumeric(vector)) {
            Bits known = new KnownBits().of(vector);
            int narrow = bits(pattern.source());
            if (mnemonic.opcode() == Opcode.ZEXT ? known.fitsUnsigned(narrow) : known.fitsSigned(narrow)) {
                operand = Folding.fold(Opcode.TRUNC, withBits(vector.type(), narrow), Detail.NONE, vector);
            }
        }
        return operand == null
                ? null
                : new Operation(
                        mnemonic, operand.type(), vector.type(), Sets.immutable.empty(), Lists.fixedSize.of(operand));
    }

    public Operation with(Mnemonic other, ListIterable<Value> others) {
        return new Operation(other, source, result, flags, others);
    }

    /** Whether it has the pattern's name, types and flags. */
    boolean hasHead(Term.Apply pattern) {
        return mnemonic.variant() == pattern.mnemonic().variant()
                && mnemonic.opcode() == pattern.mnemonic().opcode()
                && hasElement(source, pattern.source())
                && hasElement(result, pattern.result())
                && (pattern.flags().isEmpty() || pattern.flags().allSatisfy(this::has));
    }

    private boolean has(Flag flag) {
        return flags.contains(flag) || (flag.isFastMath() && flags.contains(Flag.FAST));
    }

    static boolean hasElement(Type type, @Nullable Type wanted) {
        return wanted == null || wanted.equals(Type.scalarOf(type));
    }
}
