package hvx.core.emit;

import hvx.core.ir.Instruction;
import hvx.core.ir.MetadataTable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** Tells LLVM what not to do with a loop. */
public final class LoopHints {
    /** The kind of metadata on the branch of a loop that only does what a realigned one leaves to it. */
    public static final String FALLBACK = "hvx.fallback";

    private static final String KIND = "llvm.loop";
    private static final String NO_PIPELINING = "llvm.loop.pipeline.disable";

    private LoopHints() {}

    /** Takes the branches back to one loop's header, and keeps the hints that the first has. */
    public static void forbidPipelining(ListIterable<Instruction> latches) {
        MetadataTable metadata = latches.getFirst().block().function().module().metadata();
        ListIterable<String> hints = latches.getFirst()
                .attachment(KIND)
                .map(node -> metadata.references(node).reject(node::equals).toImmutable())
                .orElseGet(Lists.immutable::empty);
        if (hints.anySatisfy(hint -> metadata.text(hint).orElse("").contains(NO_PIPELINING))) {
            return;
        }
        String added = metadata.add(self -> "!{!\"" + NO_PIPELINING + "\", i1 true}");
        String node = metadata.add(
                self -> "distinct !{" + self + ", " + hints.toList().with(added).makeString(", ") + "}");
        latches.each(latch -> latch.setAttachments(latch.attachments()
                .reject(attachment -> attachment.kind().equals(KIND))
                .newWith(new Instruction.Attachment(KIND, node))));
    }
}
