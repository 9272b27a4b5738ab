package hvx.core.loop;

import hvx.core.analysis.Effect;
import hvx.core.ir.Instruction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.ListIterable;

/**
 * What versioning has made sure of a loop, for the pipeliner that comes later. It stands as metadata on the loop's
 * branch, and on each access that the tests for overlap have cleared.
 *
 * @param leastTrips the loop runs at least so often
 * @param multiple and more often only by a multiple of this
 * @param clearance no cleared load reads what a cleared store before it wrote, in its own trip or up to so many
 *     earlier. A cleared store ahead of the loop counts as one of the first trip.
 * @param clearsStores whether no cleared store overwrites that either
 */
public record LoopFacts(int leastTrips, int multiple, int clearance, boolean clearsStores) {
    public static final String KIND = "hvx.facts";
    public static final LoopFacts NONE = new LoopFacts(1, 1, -1, false);

    private static final Pattern TEXT =
            Pattern.compile("!\\{i32 ([1-9]\\d{0,5}), i32 ([124]), i32 (\\d), i1 (true|false)}");

    /** Those of a loop's branch or of a cleared access; otherwise {@link #NONE}. */
    public static LoopFacts of(Instruction marked) {
        return marked.attachment(KIND)
                .flatMap(marked.block().function().module().metadata()::text)
                .map(TEXT::matcher)
                .filter(Matcher::matches)
                .map(fields -> new LoopFacts(
                        Integer.parseInt(fields.group(1)),
                        Integer.parseInt(fields.group(2)),
                        Integer.parseInt(fields.group(3)),
                        Boolean.parseBoolean(fields.group(4))))
                .orElse(NONE);
    }

    /** From how many iterations back an access may overtake a store of its loop; -1 if not even from its own. */
    public static int clearance(Instruction store, Instruction later) {
        LoopFacts facts = store.attachment(KIND).equals(later.attachment(KIND)) ? of(later) : NONE;
        return facts.clearsStores || Effect.of(later) == Effect.READ ? facts.clearance : NONE.clearance;
    }

    public void attachTo(ListIterable<Instruction> marked) {
        String text = "!{i32 " + leastTrips + ", i32 " + multiple + ", i32 " + clearance + ", i1 " + clearsStores + "}";
        String node = marked.getFirst().block().function().module().metadata().add(self -> text);
        marked.each(each -> each.setAttachments(each.attachments().newWith(new Instruction.Attachment(KIND, node))));
    }
}
