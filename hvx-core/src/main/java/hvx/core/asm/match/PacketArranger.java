package hvx.core.asm.match;

import hvx.core.api.Cpu;
import hvx.core.asm.program.Fragment.Bundle;
import hvx.core.asm.program.Fragment.Packed;
import hvx.core.asm.program.MatchedForm;
import hvx.core.asm.program.Phrase;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.packet.Duplexes;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketChecker;
import hvx.core.packet.PacketInstruction;
import hvx.core.packet.SlotAssignment;
import hvx.core.packet.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Finds the shortest legal packet for what is written between braces, with a compound and a duplex where they fit. */
public final class PacketArranger {

    private static final int MEMORY_SLOTS = 0b0011;

    private final FormMatcher selector;
    private final Cpu cpu;

    public PacketArranger(FormMatcher selector, Cpu cpu) {
        this.selector = selector;
        this.cpu = cpu;
    }

    /** The shortest packet, if any is legal. {@code widen} gives an instruction the extender that its branch needs. */
    public Optional<Packed> pack(Bundle bundle, UnaryOperator<MatchedForm> widen) {
        Optional<Packed> best = Optional.empty();
        int least = Integer.MAX_VALUE;
        for (List<MatchedForm> choice : choices(bundle)) {
            List<MatchedForm> members = choice.stream().map(widen).toList();
            // A compound frees a slot, so it comes before a duplex, which only saves a word.
            int size = 2 * SlotAssignment.COUNT * members.size()
                    + packet(bundle, members).words();
            Optional<Packed> packed = size < least
                    ? arrange(bundle, members, bundle.endsLoop1() ? 3 : bundle.endsLoop0() ? 2 : 1)
                    : Optional.empty();
            if (packed.isPresent()) {
                best = packed;
                least = size;
            }
        }
        return best;
    }

    /** Why {@link #pack} found nothing. */
    public String refusal(Bundle bundle, UnaryOperator<MatchedForm> widen) {
        if (lacksMemoryOrder(bundle)) {
            return ":mem_noshuf needs v65, not " + cpu;
        }
        return PacketChecker.checkSource(
                        packet(bundle, bundle.members().stream().map(widen).toList()), cpu)
                .map(Violation::message)
                .orElse("the slots cannot hold these instructions with the padding or the order that they ask for");
    }

    /** Adds nops up to a length, and puts the members in the order of their slots. */
    public Optional<Packed> arrange(Bundle bundle, List<MatchedForm> members, int leastWords) {
        List<MatchedForm> padded = new ArrayList<>(members);
        while (packet(bundle, padded).words() < leastWords) {
            padded.add(new MatchedForm(new Phrase("nop", List.of(), bundle.place()), nop(), List.of()));
        }
        Packet written = packet(bundle, padded);
        if (lacksMemoryOrder(bundle) || PacketChecker.checkSource(written, cpu).isPresent()) {
            return Optional.empty();
        }
        return SlotAssignment.arrange(written.instructions(), cpu, bundle.keepsMemoryOrder())
                .map(ordered -> new Packed(
                        Packet.of(ordered, bundle.endsLoop0(), bundle.endsLoop1()),
                        ordered.stream()
                                .map(instruction ->
                                        padded.get(written.instructions().indexOf(instruction)))
                                .toList()));
    }

    private boolean lacksMemoryOrder(Bundle bundle) {
        return bundle.keepsMemoryOrder() && !cpu.isAtLeast(Cpu.V65);
    }

    public static PacketInstruction nop() {
        return new PacketInstruction(HexagonOp.nop.form(), false);
    }

    private static Packet packet(Bundle bundle, List<MatchedForm> members) {
        return Packet.of(
                members.stream().map(MatchedForm::instruction).toList(), bundle.endsLoop0(), bundle.endsLoop1());
    }

    private List<List<MatchedForm>> choices(Bundle bundle) {
        List<List<MatchedForm>> choices = new ArrayList<>(List.of(bundle.members()));
        // The list grows under the loop: a packet may have two compounds.
        for (int i = 0; i < choices.size(); i++) {
            choices.addAll(withCompound(choices.get(i)));
        }
        for (List<MatchedForm> choice : List.copyOf(choices)) {
            choices.addAll(withDuplex(choice, bundle.keepsMemoryOrder()));
        }
        return choices;
    }

    /** A compound takes the place of its jump. */
    private List<List<MatchedForm>> withCompound(List<MatchedForm> members) {
        List<List<MatchedForm>> choices = new ArrayList<>();
        for (int jump = 0; jump < members.size(); jump++) {
            for (int other = 0;
                    other < members.size()
                            && members.get(jump).instruction().form().isBranch();
                    other++) {
                Phrase both =
                        members.get(other).phrase().followedBy(members.get(jump).phrase());
                for (MatchedForm compound : selector.compact(both)) {
                    List<MatchedForm> choice = new ArrayList<>(members);
                    choice.set(jump, compound);
                    choice.remove(other);
                    choices.add(choice);
                }
            }
        }
        return choices;
    }

    private List<List<MatchedForm>> withDuplex(List<MatchedForm> members, boolean keepMemoryOrder) {
        List<List<MatchedForm>> halves = members.stream()
                .map(member -> member.instruction().form().parts().isEmpty()
                        ? selector.compact(member.phrase())
                        : List.<MatchedForm>of())
                .toList();
        List<List<MatchedForm>> choices = new ArrayList<>();
        for (int high = 0; high < members.size(); high++) {
            for (int low = 0; low < members.size(); low++) {
                if (high < low || (high > low && maySwap(members.get(low), members.get(high), keepMemoryOrder))) {
                    for (List<MatchedForm> duplex : duplexes(halves.get(high), halves.get(low))) {
                        List<MatchedForm> choice = new ArrayList<>(members);
                        choice.remove(Math.max(high, low));
                        choice.remove(Math.min(high, low));
                        choice.addAll(duplex);
                        choices.add(choice);
                    }
                }
            }
        }
        return choices;
    }

    private static boolean maySwap(MatchedForm first, MatchedForm second, boolean keepMemoryOrder) {
        Form one = first.instruction().form();
        Form other = second.instruction().form();
        boolean isEitherPlain =
                one.unit().slots() > MEMORY_SLOTS || other.unit().slots() > MEMORY_SLOTS;
        boolean areStores = one.is(HexagonOp.store) && other.is(HexagonOp.store);
        return isEitherPlain || !(keepMemoryOrder || areStores);
    }

    private static List<List<MatchedForm>> duplexes(List<MatchedForm> highs, List<MatchedForm> lows) {
        List<List<MatchedForm>> duplexes = new ArrayList<>();
        for (MatchedForm high : highs) {
            for (MatchedForm low : lows) {
                if (Duplexes.canPair(high.instruction(), low.instruction())) {
                    duplexes.add(List.of(high, low));
                }
            }
        }
        return duplexes;
    }
}
