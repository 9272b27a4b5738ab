package hvx.align.vectorize;

import hvx.align.nest.Nest;
import hvx.align.shield.Shield;
import hvx.align.widen.StepForm;
import hvx.core.emit.LoopHints;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import java.util.OptionalInt;

/** What a loop's pragmas and its function's attributes ask of the vectorizer. */
record Wishes(Instruction latch) {
    static Wishes of(Loop<Block> loop) {
        return new Wishes(Nest.latch(loop).terminator());
    }

    /** Whether a pragma asks for vectors. Once clang has granted it, what is left of the loop has no such hint. */
    boolean asks() {
        return hint("vectorize.enable").equals(OptionalInt.of(1))
                || hint("vectorize.width").orElse(0) > 1;
    }

    boolean forbids() {
        return hint("vectorize.enable").equals(OptionalInt.of(0))
                || hint("vectorize.width").equals(OptionalInt.of(1))
                || has("optnone")
                || (!asks()
                        && (has("minsize")
                                || Shield.forbidsVectors(latch.block().function())
                                || hint("disable_nonforced").isPresent()));
    }

    OptionalInt lanes() {
        return hint("vectorize.width").stream().filter(lanes -> lanes > 1).findFirst();
    }

    /** A loop that clang has vectorized is what remains beside its vector loop, and seldom runs long. */
    StepForm form() {
        return hint("vectorize.predicate.enable").equals(OptionalInt.of(1)) || has("minsize")
                ? StepForm.COMPACT
                : hint("isvectorized").isPresent() || has("optsize") ? StepForm.BRIEF : StepForm.FAST;
    }

    boolean forbidsJam() {
        return has("optsize")
                || has("minsize")
                || hint("unroll_and_jam.disable").isPresent()
                || hint("unroll.disable").isPresent();
    }

    private OptionalInt hint(String name) {
        return LoopHints.value(latch, "llvm.loop." + name);
    }

    private boolean has(String attribute) {
        return latch.block().function().attributes().has(attribute);
    }
}
