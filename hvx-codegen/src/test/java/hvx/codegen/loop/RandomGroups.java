package hvx.codegen.loop;

import hvx.codegen.loop.Draft.Vector;
import hvx.core.api.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes code without loops: accesses of any size near three pointers, some masked and some under a branch. */
final class RandomGroups {
    private record Loaded(Vector type, String name) {}

    private final Draft draft;
    private final int vectorBytes;
    private final List<Loaded> loaded = new ArrayList<>();

    RandomGroups(Draft draft) {
        this.draft = draft;
        this.vectorBytes = draft.target.vectorBytes();
    }

    Source write() {
        accesses(2 + draft.random.nextInt(4));
        if (draft.oneIn(2)) {
            List<Loaded> dominating = List.copyOf(loaded);
            draft.line("br i1", draft.value("trunc i32 %n to i1"), ", label %then, label %join");
            draft.label("then");
            accesses(1 + draft.random.nextInt(3));
            draft.line("br label %join");
            draft.label("join");
            loaded.retainAll(dominating);
            accesses(draft.random.nextInt(3));
        }
        draft.line("ret i32 0");
        return draft.finish(draft.pointer("%out") + ", " + draft.pointer("%a") + ", ptr noalias %log, i32 %n");
    }

    private void accesses(int count) {
        int first = loaded.size();
        for (int index = 0; index < count; index++) {
            if (loaded.isEmpty() || draft.oneIn(2)) {
                load();
            } else {
                store(draft.pick(loaded));
            }
        }
        // Whatever was loaded is seen, even if a later store hides it.
        for (int index = first; index < loaded.size(); index++) {
            Loaded value = loaded.get(index);
            draft.store(value.type(), value.name(), draft.offset("%log", 4 * vectorBytes * draft.random.nextInt(64)));
        }
    }

    private void load() {
        int laneBytes = draft.oneOf(1, 1, 2, 4, 8);
        int bytes = draft.oneIn(2)
                ? vectorBytes * draft.oneOf(1, 1, 1, 2, 3)
                : draft.oneOf(8, 16, 32, 48, vectorBytes / 2, vectorBytes + 24);
        Vector type = new Vector(bytes / laneBytes, laneBytes);
        String pointer = address(draft.oneOf("%a", "%a", "%out"));
        loaded.add(new Loaded(
                type,
                draft.oneIn(4)
                        ? draft.maskedLoad(type, pointer, mask(type), "splat (" + type.element() + " 7)")
                        : draft.load(type, pointer)));
    }

    private void store(Loaded value) {
        String pointer = address("%out");
        if (draft.oneIn(4)) {
            draft.maskedStore(value.type(), value.name(), pointer, mask(value.type()));
        } else {
            draft.store(value.type(), value.name(), pointer);
        }
    }

    private String address(String base) {
        int whole = vectorBytes * (draft.random.nextInt(5) - 1);
        return draft.offset(base, whole + draft.oneOf(0, 0, 0, 1, -3, 32, draft.random.nextInt(vectorBytes)));
    }

    private String mask(Vector type) {
        if (draft.oneIn(2)) {
            Vector words = new Vector(type.lanes(), Integer.BYTES);
            String one = draft.value("insertelement", words, "poison, i32 %n, i32 0");
            String all = draft.value("shufflevector", words, one, ",", words, "poison,", words, "zeroinitializer");
            String lanes = IntStream.range(0, type.lanes())
                    .mapToObj(lane -> "i32 " + lane)
                    .collect(Collectors.joining(", ", "<", ">"));
            return draft.value("icmp", draft.oneOf("ult", "uge", "eq"), words, lanes, ",", all);
        }
        int from = draft.random.nextInt(type.lanes());
        int to = from + draft.random.nextInt(type.lanes());
        boolean inside = !draft.oneIn(3);
        return IntStream.range(0, type.lanes())
                .mapToObj(lane -> "i1 " + ((lane >= from && lane < to) == inside))
                .collect(Collectors.joining(", ", "<", ">"));
    }
}
