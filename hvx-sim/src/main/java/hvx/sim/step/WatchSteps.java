package hvx.sim.step;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.state.Slot;
import hvx.sim.step.BlockWatcher.Watch;
import hvx.sim.step.ControlSteps.Guarded;
import hvx.sim.step.PacketBlock.Translation;
import hvx.sim.step.VectorMemorySteps.Place;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/** The steps that inform a {@link BlockWatcher}. Code that nobody watches has none. */
public final class WatchSteps {
    private WatchSteps() {}

    public static List<Translation> addTo(List<Translation> block, BlockWatcher watcher) {
        Watch watch = watcher.watch(
                block.get(0).address(), block.stream().map(Translation::packet).toList());
        List<Translation> watched = new ArrayList<>();
        for (Translation packet : block) {
            List<Step> steps = new ArrayList<>(watched.isEmpty() ? List.of(new Enter(watch)) : List.of());
            for (Step step : packet.steps()) {
                notice(step, packet.address(), watch).ifPresent(steps::add);
                steps.add(step);
            }
            watched.add(new Translation(packet.address(), packet.packet(), steps));
        }
        return List.copyOf(watched);
    }

    private static Optional<Step> notice(Step step, int packet, Watch watch) {
        if (step instanceof Guarded guarded) {
            return notice(guarded.step(), packet, watch)
                    .map(inner -> new Guarded(guarded.condition(), guarded.expected(), inner));
        } else if (step instanceof VectorMemorySteps.Load load) {
            return Optional.of(
                    new Notice(load.place(), watch.vectors(packet, load.place().kind())));
        } else if (step instanceof VectorMemorySteps.Store store) {
            return Optional.of(new Notice(
                    store.place(), watch.vectors(packet, store.place().kind())));
        }
        return Optional.empty();
    }

    record Enter(Watch watch) implements Step {
        private static final Method ENTER = ClassDraft.method(Watch.class, "enter", int.class, int.class);

        @Override
        public void run(int[] r) {
            watch.enter(r[Slot.SP], r[Slot.LR]);
        }

        @Override
        public void compile(StepWriter code) {
            code.object(watch, Watch.class).get(Slot.SP).get(Slot.LR).call(ENTER);
        }
    }

    record Notice(Place place, IntConsumer addresses) implements Step {
        private static final Method ACCEPT = ClassDraft.method(IntConsumer.class, "accept", int.class);

        @Override
        public void run(int[] r) {
            addresses.accept(place.unobserved(r));
        }

        @Override
        public void compile(StepWriter code) {
            code.object(addresses, IntConsumer.class)
                    .sum(place.base(), place.offset())
                    .mask(place.addressMask())
                    .call(ACCEPT);
        }
    }
}
