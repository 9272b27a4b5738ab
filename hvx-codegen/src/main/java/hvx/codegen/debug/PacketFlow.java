package hvx.codegen.debug;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Bundle;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.PackedBlock;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** A function's packets, numbered in the order of their addresses, and the ways between them. */
final class PacketFlow {
    private final List<PackedBlock> blocks;
    private final MutableList<Bundle> packets = Lists.mutable.empty();
    private final Map<MachineBlock, Integer> indexOf = new HashMap<>();
    private final int[] firstOf;
    private final BitSet startsBlock = new BitSet();

    PacketFlow(List<PackedBlock> blocks) {
        this.blocks = blocks;
        this.firstOf = new int[blocks.size()];
        for (PackedBlock block : blocks) {
            firstOf[indexOf.size()] = packets.size();
            indexOf.put(block.label(), indexOf.size());
            startsBlock.set(packets.size());
            packets.addAll(block.bundles());
        }
        startsBlock.set(packets.size());
    }

    int size() {
        return packets.size();
    }

    List<Op> ops(int packet) {
        return packets.get(packet).ops();
    }

    /** Whether a label stands before it. So does one after the last. */
    boolean startsBlock(int packet) {
        return startsBlock.get(packet);
    }

    /**
     * What holds before each packet, on every path.
     *
     * @param step gives what holds after a packet, from what holds before it and its number
     */
    <S> List<S> solve(S atEntry, BiFunction<S, Integer, S> step, BinaryOperator<S> meet) {
        List<S> before = new ArrayList<>(Collections.nCopies(size(), atEntry));
        Map<Integer, S> atStart = new HashMap<>(Map.of(0, atEntry));
        BitSet pending = BitSet.valueOf(new long[] {1});
        BiConsumer<MachineBlock, S> reach = (target, state) -> {
            int index = requireNonNull(indexOf.get(target));
            S known = atStart.get(index);
            if (!atStart.merge(index, state, meet).equals(known)) {
                pending.set(index);
            }
        };
        for (int index = 0; index >= 0; index = pending.nextSetBit(0)) {
            pending.clear(index);
            S state = requireNonNull(atStart.get(index));
            for (int packet = firstOf[index];
                    packet < firstOf[index] + blocks.get(index).bundles().size();
                    packet++) {
                before.set(packet, state);
                state = step.apply(state, packet);
                for (MachineBlock target : jumpsOf(packet)) {
                    reach.accept(target, state);
                }
            }
            for (MachineBlock successor : blocks.get(index).successors()) {
                reach.accept(successor, state);
            }
        }
        return before;
    }

    private List<MachineBlock> jumpsOf(int packet) {
        return ops(packet).stream()
                .filter(op -> op.form().isBranch())
                .flatMap(op -> op.form().relocated().map(op::arg).stream())
                .flatMap(arg -> arg instanceof Arg.Label label ? Stream.of(label.block()) : Stream.empty())
                .toList();
    }
}
