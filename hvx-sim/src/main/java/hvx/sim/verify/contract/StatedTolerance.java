package hvx.sim.verify.contract;

import hvx.sim.interpreter.value.LaneFormat;

/**
 * How far the caller lets a computed float lie from the input's. The parts add up.
 *
 * @param share of the value, or of one if that is more
 * @param ulps steps between neighbouring floats of the value's type
 */
public record StatedTolerance(double share, double relative, double absolute, double ulps) {
    public static final StatedTolerance EXACT = new StatedTolerance(0, 0, 0, 0);

    boolean isExact() {
        return share + relative + absolute + ulps == 0;
    }

    double around(double value, LaneFormat format) {
        double size = Math.abs(value);
        double ulp = Math.scalb(format.unit(), Math.getExponent(Math.max(size, format.smallestNormal())));
        return Double.isFinite(value) ? share * Math.max(1, size) + relative * size + absolute + ulps * ulp : 0;
    }
}
