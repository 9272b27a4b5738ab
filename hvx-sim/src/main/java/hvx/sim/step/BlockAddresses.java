package hvx.sim.step;

import static org.objectweb.asm.Opcodes.IADD;

import hvx.core.isa.StatusUse;
import hvx.sim.step.RegisterSteps.ComputeWord;
import hvx.sim.step.VectorMemorySteps.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The addresses of a block's vector loads and stores, in terms of the slots as they are before it. */
public final class BlockAddresses {
    /** A word that is known before the block runs. Equal ones have equal values. */
    public sealed interface Root {
        void push(StepWriter code);
    }

    /** The address is the sum, under the place's mask. */
    public record Access(Place place, Root root, int offset) {}

    private record Word(Root root, int constant) {
        Word plus(int more) {
            return new Word(root, constant + more);
        }

        void push(StepWriter code) {
            root.push(code);
            code.constant(constant).op(IADD);
        }
    }

    private record Start(int slot) implements Root {
        @Override
        public void push(StepWriter code) {
            code.get(slot);
        }
    }

    private record Sum(Root left, Root right) implements Root {
        @Override
        public void push(StepWriter code) {
            left.push(code);
            right.push(code);
            code.op(IADD);
        }
    }

    private record Computed(ComputeWord step, List<Word> operands) implements Root {
        @Override
        public void push(StepWriter code) {
            step.push(code, position -> operands.get(position).push(code));
        }
    }

    /** A value of more steps is taken as unknown, since each use computes it anew. */
    private static final int MOST_COMPUTED = 6;

    private final Map<Integer, Optional<Word>> written = new HashMap<>();
    private int computed;

    private BlockAddresses() {}

    /** In the order of the block, whose other steps must be bookkeeping or work on vectors. Empty if one is not known. */
    public static Optional<List<Access>> of(PacketBlock block) {
        BlockAddresses words = new BlockAddresses();
        List<Access> accesses = new ArrayList<>();
        for (Step step : block.steps()) {
            Place place = step instanceof VectorMemorySteps.Load load
                    ? load.place()
                    : step instanceof VectorMemorySteps.Store store ? store.place() : null;
            if (place == null) {
                words.follow(step);
                continue;
            }
            Word address = words.sum(place.base(), place.offset()).orElse(null);
            if (address == null) {
                return Optional.empty();
            }
            accesses.add(new Access(place, address.root, address.constant));
        }
        return Optional.of(accesses);
    }

    private void follow(Step step) {
        if (step instanceof RegisterSteps.Add add) {
            written.put(add.to(), sum(add.from(), add.constant()));
        } else if (step instanceof RegisterSteps.AddRegisters add) {
            written.put(add.to(), sum(add.left(), 0).flatMap(left -> sum(add.right(), left.constant)
                    .map(right -> new Word(new Sum(left.root, right.root), right.constant))));
        } else if (step instanceof ComputeWord word) {
            List<Word> operands = Stream.of(
                            sum(word.a(), word.ka()), sum(word.b(), word.kb()), sum(word.c(), word.kc()))
                    .flatMap(Optional::stream)
                    .toList();
            boolean isKnown = operands.size() == 3
                    && word.computation().op().statusUse() == StatusUse.NONE
                    && computed++ < MOST_COMPUTED;
            written.put(word.to(), isKnown ? Optional.of(new Word(new Computed(word, operands), 0)) : Optional.empty());
        } else if (step instanceof RegisterSteps.AddIf add) {
            written.put(add.to(), Optional.empty());
        }
    }

    private Optional<Word> sum(int slot, int constant) {
        return written.getOrDefault(slot, Optional.of(new Word(new Start(slot), 0)))
                .map(word -> word.plus(constant));
    }
}
