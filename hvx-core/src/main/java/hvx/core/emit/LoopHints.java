package hvx.core.emit;

import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.MetadataTable;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** Tells LLVM what not to do with a loop. */
public final class LoopHints {
    /** The kind of metadata on the branch of a loop that only does what a realigned one leaves to it. */
    public static final String FALLBACK = "hvx.fallback";

    private static final String KIND = "llvm.loop";
    private static final String NO_PIPELINING = "llvm.loop.pipeline.disable";

    private static final Pattern WEIGHTS = Pattern.compile("branch_weights.*?i32 (-?\\d{1,10}), i32 (-?\\d{1,10})");
    private static final Pattern NUMBER = Pattern.compile(", i\\d+ (?:(\\d{1,9})|false)");

    private LoopHints() {}

    /** Takes the branches of loops that have a faster version beside them. */
    public static void markFallback(ListIterable<Instruction> latches) {
        String mark = latches.getFirst().block().function().module().metadata().add(self -> "!{}");
        latches.each(
                latch -> latch.setAttachments(latch.attachments().newWith(new Instruction.Attachment(FALLBACK, mark))));
    }

    public static void unmarkFallback(ListIterable<Instruction> latches) {
        latches.each(latch -> latch.setAttachments(
                latch.attachments().reject(each -> each.kind().equals(FALLBACK))));
    }

    public static boolean isFallback(Loop<Block> loop) {
        return loop.latches().getFirst().terminator().attachment(FALLBACK).isPresent();
    }

    /** The value of a loop's hint such as {@code llvm.loop.vectorize.width}. True is 1, and so is a hint that has none. */
    public static OptionalInt value(Instruction latch, String name) {
        MetadataTable metadata = latch.block().function().module().metadata();
        return hints(latch)
                .detectOptional(hint -> metadata.strings(hint).contains(name))
                .map(hint -> NUMBER.matcher(metadata.text(hint).orElse("")))
                .map(number -> OptionalInt.of(
                        !number.find() ? 1 : number.group(1) == null ? 0 : Integer.parseInt(number.group(1))))
                .orElse(OptionalInt.empty());
    }

    private static ListIterable<String> hints(Instruction latch) {
        MetadataTable metadata = latch.block().function().module().metadata();
        return latch.attachment(KIND)
                .map(node -> metadata.references(node).reject(node::equals).toImmutable())
                .orElseGet(Lists.immutable::empty);
    }

    /** Takes the branches back to one loop's header, and keeps the hints that the first has. */
    public static void forbidPipelining(ListIterable<Instruction> latches) {
        MetadataTable metadata = latches.getFirst().block().function().module().metadata();
        if (value(latches.getFirst(), NO_PIPELINING).isPresent()) {
            return;
        }
        String added = metadata.add(self -> "!{!\"" + NO_PIPELINING + "\", i1 true}");
        String node = metadata.add(self -> "distinct !{" + self + ", "
                + hints(latches.getFirst()).toList().with(added).makeString(", ") + "}");
        latches.each(latch -> latch.setAttachments(latch.attachments()
                .reject(attachment -> attachment.kind().equals(KIND))
                .newWith(new Instruction.Attachment(KIND, node))));
    }

    /** Says that a branch mostly goes to its first target. */
    public static void expectFirst(Instruction branch) {
        String weights =
                branch.block().function().module().metadata().add(self -> "!{!\"branch_weights\", i32 7, i32 1}");
        branch.setAttachments(branch.attachments().newWith(new Instruction.Attachment("prof", weights)));
    }

    /** How often a branch goes to its first target, if its weights say so. */
    public static OptionalDouble chanceOfFirst(Instruction branch) {
        Matcher weights = WEIGHTS.matcher(branch.attachment("prof")
                .flatMap(branch.block().function().module().metadata()::text)
                .orElse(""));
        double taken = weights.find() ? Long.parseLong(weights.group(1)) & 0xffffffffL : -1;
        double total = taken < 0 ? 0 : taken + (Long.parseLong(weights.group(2)) & 0xffffffffL);
        return total == 0 ? OptionalDouble.empty() : OptionalDouble.of(taken / total);
    }
}
