package hvx.sim.semantics;

import static hvx.sim.semantics.Lane.H;
import static hvx.sim.semantics.Lane.W;
import static hvx.sim.semantics.ScalarLaneMultiplies.addToWords;
import static hvx.sim.semantics.ScalarLaneMultiplies.roundToHalves;

/** Scalar complex arithmetic. A number is two lanes, with the real part in the lower. */
final class ScalarComplex {
    private ScalarComplex() {}

    /** The real or the imaginary part of a product. */
    enum Part {
        R,
        I;

        /** This part of {@code s} times {@code t} or its conjugate. */
        long ofProduct(Lane left, Lane right, boolean conjugate, long s, long t) {
            return firstTerm(left, right, s, t) + secondTerm(left, right, conjugate, s, t);
        }

        long ofHalves(boolean conjugate, long s, long t) {
            return ofProduct(H, H, conjugate, s, t);
        }

        long firstTerm(Lane left, Lane right, long s, long t) {
            return left.of(s, this == R ? 0 : 1) * right.of(t, 0);
        }

        long secondTerm(Lane left, Lane right, boolean conjugate, long s, long t) {
            long term = left.of(s, this == R ? 1 : 0) * right.of(t, 1);
            return (this == R) == conjugate ? term : -term;
        }
    }

    @Semantics("M2_cmpy{r|i}_s0")
    static long part(Part part, int s, int t) {
        return part.ofHalves(false, s, t);
    }

    @Semantics("M2_cmac{r|i}_s0")
    static long accumulatePart(Part part, long x, int s, int t) {
        return x + part(part, s, t);
    }

    @Semantics("M2_c{m=1|n=-1}acs{|c}_s{0|1}")
    static long accumulateProduct(int sign, boolean conjugate, int scale, Status status, long x, int s, int t) {
        long imaginary = Part.I.ofHalves(conjugate, s, t) << scale;
        long real = Part.R.ofHalves(conjugate, s, t) << scale;
        return addToWords(status, x, sign * imaginary, sign * real);
    }

    @Semantics("M2_cmpys{|c}_s{0|1}")
    static long product(boolean conjugate, int scale, Status status, int s, int t) {
        return accumulateProduct(1, conjugate, scale, status, 0, s, t);
    }

    @Semantics("M2_cmpyrs{|c}_s{0|1}")
    static int productRounding(boolean conjugate, int scale, Status status, int s, int t) {
        return roundToHalves(
                status, Part.I.ofHalves(conjugate, s, t) << scale, Part.R.ofHalves(conjugate, s, t) << scale);
    }

    @Semantics("M2_vcmac_s{0}_sat_{r|i}")
    static long accumulateParts(int scale, Part part, Status status, long x, long s, long t) {
        return addToWords(
                status, x, part.ofHalves(false, s >> 32, t >> 32) << scale, part.ofHalves(false, s, t) << scale);
    }

    @Semantics("M2_vcmpy_s{0|1}_sat_{r|i}")
    static long parts(int scale, Part part, Status status, long s, long t) {
        return accumulateParts(scale, part, status, 0, s, t);
    }

    @Semantics("M2_vrcmpy{r|i}_s0{|c}")
    static long sumOfParts(Part part, boolean conjugate, long s, long t) {
        return part.ofHalves(conjugate, s, t) + part.ofHalves(conjugate, s >> 32, t >> 32);
    }

    @Semantics("M2_vrcmac{r|i}_s0{|c}")
    static long accumulateSumOfParts(Part part, boolean conjugate, long x, long s, long t) {
        return x + sumOfParts(part, conjugate, s, t);
    }

    @Semantics("M4_cmpy{r|i}_wh{|c}")
    static int wordsByHalves(Part part, boolean conjugate, Status status, long s, int t) {
        return status.saturate(W, Shift.rightRounding(part.ofProduct(W, H, conjugate, s, t), 15));
    }

    @Semantics({"M7_dcmpy{r|i}w{|c}", "M7_vdmpy(r,true)"})
    static long partOfWords(Part part, boolean conjugate, long s, long t) {
        return part.ofProduct(W, W, conjugate, s, t);
    }

    @Semantics({"M7_dcmpy{r|i}w{|c}_acc", "M7_vdmpy_acc(r,true)"})
    static long accumulatePartOfWords(Part part, boolean conjugate, long x, long s, long t) {
        return x + partOfWords(part, conjugate, s, t);
    }

    @Semantics("M7_wcmpy{r|i}w{|c}{|_rnd}")
    static int fractionalPartOfWords(Part part, boolean conjugate, boolean round, Status status, long s, long t) {
        long first = part.firstTerm(W, W, s, t);
        long second = part.secondTerm(W, W, conjugate, s, t);
        // The sum itself can need 65 bits.
        long halfSum = (first & second) + ((first ^ second) >> 1);
        return status.saturate(W, round ? Shift.rightRounding(halfSum, 30) : halfSum >> 30);
    }

    /** One part of the sum of two numbers, each weighted by a real half of {@code t}. */
    private static long weighted(int part, long s, int t) {
        return (H.of(s, part) * H.of(t, 0) + H.of(s, 2 + part) * H.of(t, 1)) << 1;
    }

    @Semantics("M2_vrcmpys_acc_s1")
    static long accumulateWeightedSum(Status status, long x, long s, int t) {
        return addToWords(status, x, weighted(1, s, t), weighted(0, s, t));
    }

    @Semantics("M2_vrcmpys_s1")
    static long weightedSum(Status status, long s, int t) {
        return accumulateWeightedSum(status, 0, s, t);
    }

    @Semantics("M2_vrcmpys_s1rp")
    static int weightedSumRounding(Status status, long s, int t) {
        return roundToHalves(status, weighted(1, s, t), weighted(0, s, t));
    }

    @Semantics("M2_vrcmpys_acc_s1_{l=0|h=1}")
    static long rawAccumulateWeightedSum(int which, Status status, long x, long s, long t) {
        return accumulateWeightedSum(status, x, s, (int) W.of(t, which));
    }

    @Semantics("M2_vrcmpys_s1_{l=0|h=1}")
    static long rawWeightedSum(int which, Status status, long s, long t) {
        return weightedSum(status, s, (int) W.of(t, which));
    }

    @Semantics("M2_vrcmpys_s1rp_{l=0|h=1}")
    static int rawWeightedSumRounding(int which, Status status, long s, long t) {
        return weightedSumRounding(status, s, (int) W.of(t, which));
    }

    @Semantics("A2_vconj")
    static long conjugate(Status status, long s) {
        return ScalarLanes.negateWhere(status, s, 0b1010);
    }

    /** Adds {@code t} turned by a quarter, one way or the other. */
    @Semantics({"S4_vx{addsub=1|subadd=-1}{h}{|r}", "S4_vx{addsub=1|subadd=-1}{w}(false)"})
    static long addCrosswise(int sign, Lane lane, boolean halve, Status status, long s, long t) {
        long d = 0;
        for (int i = 0; i < lane.perLong; i++) {
            long sum = lane.of(s, i) + (i % 2 == 0 ? sign : -sign) * lane.of(t, i ^ 1);
            d |= lane.at(i, status.saturate(lane, halve ? Shift.rightRounding(sum, 1) : sum));
        }
        return d;
    }

    /** Lane {@code i} after its number is multiplied by 1, -i, i or -1, as its two bits of {@code turns} say. */
    private static long turned(Lane lane, long s, int turns, int i) {
        boolean real = i % 2 == 0;
        return switch (turns >> (i & ~1) & 3) {
            case 0 -> lane.of(s, i);
            case 1 -> real ? lane.of(s, i + 1) : -lane.of(s, i - 1);
            case 2 -> real ? -lane.of(s, i + 1) : lane.of(s, i - 1);
            default -> -lane.of(s, i);
        };
    }

    @Semantics("S2_vcrotate")
    static long rotate(Status status, long s, int turns) {
        long d = 0;
        for (int i = 0; i < H.perLong; i++) {
            d |= H.at(i, status.saturate(H, turned(H, s, turns, i)));
        }
        return d;
    }

    @Semantics("S4_vrcrotate_acc")
    static long accumulateRotatedBytes(long x, long s, int turns, int whichByte) {
        long sum = x;
        for (int i = 0; i < Lane.B.perLong; i++) {
            sum = Packed.add(W, sum, W.at(i % 2, turned(Lane.B, s, turns >> (Byte.SIZE * whichByte), i)));
        }
        return sum;
    }

    @Semantics("S4_vrcrotate")
    static long sumOfRotatedBytes(long s, int turns, int whichByte) {
        return accumulateRotatedBytes(0, s, turns, whichByte);
    }
}
