package hvx.align.dataflow;

import hvx.core.analysis.Effect;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import java.util.Set;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;

/** What a {@link DataflowNode} does in each iteration. */
public interface NodeOperation {
    /** Whether this instance is like those in the middle of the loop, so that the kernel can hold it. */
    default boolean isPlain(Iteration at) {
        return true;
    }

    default boolean reads(int input, Iteration at) {
        return true;
    }

    /** Whether an instance that nothing reads has to run all the same. */
    default boolean acts(Iteration at) {
        return false;
    }

    /** Whether it runs once, ahead of the loop. */
    default boolean isInvariant() {
        return false;
    }

    record Invariant(Value value) implements NodeOperation {
        @Override
        public boolean isInvariant() {
            return true;
        }
    }

    /** An instruction of the input. A speculative one also runs on the foreign bytes beyond a stream's edges. */
    record Copy(Instruction original, boolean isSpeculative) implements NodeOperation {
        /** These promise nothing about the operands, so they still hold on foreign bytes. */
        private static final Set<Flag> PERMISSIONS = Set.of(Flag.REASSOC, Flag.NSZ, Flag.ARCP, Flag.CONTRACT, Flag.AFN);

        public static boolean hasEffect(Instruction instruction) {
            Effect effect = Effect.of(instruction);
            return effect == Effect.WRITE || effect == Effect.PREFETCH || effect == Effect.STATUS;
        }

        @Override
        public boolean isPlain(Iteration at) {
            return isSpeculative || at.isReal();
        }

        @Override
        public boolean acts(Iteration at) {
            return at.isReal() && hasEffect(original);
        }

        public Instruction emit(ListIterable<Value> inputs, Builder ir) {
            Instruction copy = ir.copy(original, inputs);
            copy.setAttachments(original.attachments()
                    .select(attachment ->
                            attachment.kind().equals("dbg") || attachment.kind().equals("nontemporal")));
            if (isSpeculative) {
                copy.setFlags(
                        original.has(Flag.FAST)
                                ? Sets.immutable.withAll(PERMISSIONS)
                                : original.flags().select(PERMISSIONS::contains));
                if (original.detail() instanceof Detail.Call call) {
                    copy.setDetail(Detail.Call.plain(call.signature()));
                }
            }
            return copy;
        }
    }

    /** What a phi holds in the next iteration; before the first, that is its start. */
    record Carry(Instruction phi) implements NodeOperation {
        @Override
        public boolean isPlain(Iteration at) {
            return at.isReal();
        }

        @Override
        public boolean reads(int input, Iteration at) {
            return at.isReal();
        }
    }
}
