package hvx.codegen.packet;

import hvx.core.api.Cpu;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Property;
import hvx.core.packet.PacketChecker;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.factory.primitive.LongBooleanMaps;
import org.eclipse.collections.api.map.primitive.MutableLongBooleanMap;

/** Remembers what {@link PacketChecker} says of each mix of forms, as schedulers ask again and again. Not thread-safe. */
public final class IssueRules {
    private static final int CLASS_BITS = 12;

    private final Cpu cpu;
    private final Map<Form, FormTraits> traits = new HashMap<>();
    private final Map<List<Object>, Integer> issueClasses = new HashMap<>();
    private final MutableLongBooleanMap verdicts = LongBooleanMaps.mutable.empty();

    public IssueRules(Cpu cpu) {
        this.cpu = cpu;
    }

    FormTraits traits(Form form) {
        return traits.computeIfAbsent(form, key -> FormTraits.of(key, issueClass(key)));
    }

    /** For the first {@code count} forms, at most four. */
    boolean fit(Form[] forms, int count) {
        long key = 0;
        for (int i = 0; i < count; i++) {
            key = key << CLASS_BITS | traits(forms[i]).issueClass();
        }
        return verdicts.getIfAbsentPut(
                key, () -> PacketChecker.canIssueTogether(Arrays.asList(forms).subList(0, count), cpu));
    }

    private int issueClass(Form form) {
        List<Object> key = List.of(
                form.unit(cpu),
                form.slots(cpu),
                form.memory().map(MemoryAccess::direction),
                form.isBranch(),
                form.isBranch() && (form.guard().isPresent() || !form.parts().isEmpty()),
                form.has(Property.FLOAT_UNIT),
                form.isStore(),
                form.is(HexagonOp.load));
        return issueClasses.computeIfAbsent(key, unused -> issueClasses.size() + 1);
    }
}
