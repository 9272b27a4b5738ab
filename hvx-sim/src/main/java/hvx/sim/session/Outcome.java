package hvx.sim.session;

import java.util.function.Function;

/** A function's result in each form that it may have: r1:0, v1:0, and the text that shows it best. */
@SuppressWarnings("ArrayRecordComponent") // Outcomes are never compared.
public record Outcome(long scalar, byte[] vectors, Function<LaneNotation, String> text) {}
