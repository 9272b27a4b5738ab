package hvx.align.vectorize;

import hvx.align.cost.Reason;
import hvx.align.loop.CountedLoop;
import hvx.align.nest.Obstacle;
import hvx.core.api.Remark;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.pass.PassContext;

/**
 * What became of a scalar loop.
 *
 * @param place the first instruction of its header
 * @param code a fixed name for programs to match
 * @param cause the instruction that gives the reason
 * @param isDisobeyed whether a pragma asked for vectors in vain
 */
public record LoopDecision(
        String loop, Instruction place, String code, String reason, Instruction cause, boolean isDisobeyed) {
    public static final String VECTORIZED = "vectorized";
    public static final String RECAST = "recast";
    public static final String JAMMED = "jammed";
    public static final String COLLAPSED = "collapsed";

    static LoopDecision done(Loop<Block> loop, String code, String reason) {
        Instruction place = CountedLoop.start(loop);
        return new LoopDecision(loop.toString(), place, code, reason, place, false);
    }

    static LoopDecision left(Loop<Block> loop, Obstacle.Found found) {
        return new LoopDecision(
                loop.toString(),
                CountedLoop.start(loop),
                found.obstacle().code(),
                found.obstacle().text(),
                found.place(),
                Wishes.of(loop).asks() && found.obstacle() != Obstacle.FORBIDDEN);
    }

    boolean isLeft() {
        return code.startsWith("scalar-");
    }

    /** The same loop, left for another's reason. */
    LoopDecision because(LoopDecision other) {
        return isLeft() ? new LoopDecision(loop, place, other.code, other.reason, other.cause, isDisobeyed) : this;
    }

    /** As a remark, or as a warning if a pragma was not obeyed. */
    public void tell(PassContext context) {
        String text = Reason.verb(code) + " loop " + loop + ": " + reason;
        (isDisobeyed ? new PassContext(context.target(), Remark.WARNING, context.file(), context.remarks()) : context)
                .remark(cause, text);
    }
}
