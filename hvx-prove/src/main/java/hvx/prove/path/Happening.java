package hvx.prove.path;

import hvx.prove.term.BitVector;
import java.math.BigInteger;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.impl.list.Interval;
import org.jspecify.annotations.Nullable;

/** What a path does that someone must answer for. */
public sealed interface Happening {
    /** The same in another state, or in one iteration. */
    Happening map(UnaryOperator<BitVector> change);

    /**
     * Something that must be true.
     *
     * @param isDefinedness whether the behaviour is undefined otherwise, so that the input may assume it. If not, the
     *     formulas would be wrong otherwise, and it must be shown of either side.
     * @param otherwise what happens if it is false
     */
    record Condition(BitVector truth, boolean isDefinedness, String otherwise) implements Happening {
        @Override
        public Condition map(UnaryOperator<BitVector> change) {
            return new Condition(change.apply(truth), isDefinedness, otherwise);
        }
    }

    /**
     * Some bytes are read or written.
     *
     * @param happens whether it does so
     * @param isWhole whether it touches every byte, as a masked access need not
     * @param written what a store leaves in memory, where it writes
     * @param repetition for an access in a loop, whose formulas have its iteration in them
     */
    record Access(
            Space space,
            BitVector address,
            BitVector size,
            BitVector happens,
            boolean isWhole,
            @Nullable Contents written,
            @Nullable Repetition repetition,
            String where)
            implements Happening {
        @Override
        public Access map(UnaryOperator<BitVector> change) {
            return new Access(
                    space,
                    change.apply(address),
                    change.apply(size),
                    change.apply(happens),
                    isWhole,
                    written == null ? null : written.map(change),
                    repetition,
                    where);
        }

        Access repeated(Repetition times) {
            return new Access(space, address, size, happens, isWhole, written, times, where);
        }

        /** The bytes by which it moves in each iteration, if that is all that changes. */
        public OptionalLong stride() {
            if (repetition == null) {
                return OptionalLong.empty();
            }
            BitVector iteration = repetition.iteration();
            BitVector step = address.with(iteration, iteration.of(1)).minus(first());
            return step.isConstant() && size.isConstant() && address.equals(first().plus(step.times(iteration)))
                    ? OptionalLong.of(step.signedValue().longValue())
                    : OptionalLong.empty();
        }

        /** An address that ranges over its bytes, and maybe a few beyond. */
        public BitVector anyByte() {
            int bits = size.isConstant()
                    ? Math.max(1, size.value().subtract(BigInteger.ONE).bitLength())
                    : Integer.SIZE;
            return address.plus(address.all().variable("byte" + bits, bits).resized(Integer.SIZE));
        }

        /** Addresses that stand for all its bytes: each of a scalar's, which share their sources, or else any one. */
        public MutableList<BitVector> typicalBytes() {
            boolean isScalar = isWhole
                    && size.isConstant()
                    && size.plus(-1).below(Long.BYTES).isAllOnes();
            return isScalar
                    ? Interval.zeroTo(size.value().intValue() - 1).collect(address::plus, Lists.mutable.empty())
                    : Lists.mutable.of(anyByte());
        }

        /** Its address in the first iteration. */
        public BitVector first() {
            return repetition == null ? address : address.with(repetition.iteration(), address.of(0));
        }

        /** Whether it has a byte in common with a range that is not empty. */
        public BitVector meets(BitVector start, BitVector bytes) {
            return happens.and(size.equalTo(0).not())
                    .and(start.plus(bytes)
                            .plus(-1)
                            .minus(address)
                            .below(size.plus(bytes).plus(-1)));
        }
    }

    /** The iteration counts from zero to one below the count. */
    record Repetition(BitVector iteration, BitVector count) {
        public BitVector holds() {
            return iteration.below(count);
        }
    }
}
