package hvx.align.vectorize;

import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.graph.Loop;
import hvx.align.nest.Obstacle;
import static java.util.Objects.requireNonNull;

/**
 * What became of a scalar loop.
 *
 * @param place the first instruction of its header
 * @param code a fixed name for programs to match
 * @param cause the instruction that gives the reason
 * @param isDisobeyed whether a pragma asked for vectors in vain
 */
public record LoopDecision(String loop, Instruction place, String code, String reason, Instruction cause, boolean isDisobeyed) {
    public static final String VECTORIZED = "vectorized";
    public static final String JAMMED = "jammed";
public static final String COLLAPSED = "collapsed";

    static LoopDecision done(Loop<Block> loop, String code, String reason) {
        Instruction place = start(loop);
        return new LoopDecision(loop.toString(), place, code, reason, place, false);
    }

    static LoopDecision left(Loop<Block> loop, Obstacle.Found found) {
        return new LoopDecision(loop.toString(), start(loop), found.obstacle().code(), found.obstacle().text(), found.place(), Wishes.of(loop).asks() && found.obstacle() != Obstacle.FORBIDDEN);
    }

    public static Instruction start(Loop<Block> loop) { return requireNonNull(loop.header().first()); }

    /** Such as {@code vectorized loop %9}. */
    public String subject() { return (code.startsWith("scalar-") ? "left scalar" : code) + " loop " + loop; }
}
