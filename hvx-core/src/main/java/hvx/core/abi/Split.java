package hvx.core.abi;

/**
 * How a scalar or a vector is cut into equal parts for a call. Each lane is extended to {@code laneBits}, the lanes are
 * laid end to end, and whatever follows them in the last part does not matter.
 *
 * <pre>
 * &lt;3 x i16&gt;    one pair      | a  b  c  -  |
 * &lt;2 x i8&gt;     two words     | a - | b - |
 * &lt;4 x i32&gt;    two pairs     | a  b | c  d |
 * </pre>
 *
 * @param partBytes the size of a word, a pair, a vector or a vector pair
 * @param asFloats whether each lane is a 16-bit float that travels as the {@code float} of the same value
 */
public record Split(int laneBits, int partBytes, int count, boolean asFloats) {
    /** The lanes for which the parts have room. */
    public int capacity() {
        return (int) ((long) count * partBytes * Byte.SIZE / laneBits);
    }

    public boolean isInVectors() {
        return partBytes > Long.BYTES;
    }

    /** Several words start where a pair would, though they may end at any register. */
    public boolean startsEven() {
        return count > 1 && !isInVectors();
    }
}
