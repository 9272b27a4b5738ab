package hvx.align.version;

import hvx.core.ir.Builder;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;

/** Something that must hold for the fast version of a loop to run. */
public interface Precondition {
    /** Emits, ahead of the loop, whether it holds for so many iterations of the input. */
    Value emit(Builder ir, FirstIteration first, Value trips);
}
