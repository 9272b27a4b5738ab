package hvx.core.asm.program;

import hvx.core.asm.syntax.AsmToken;
import hvx.core.elf.Symbol;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The names of one source, in the order of their first mention. */
public final class Labels {
    private final Map<String, Label> byName = new LinkedHashMap<>();

    /** How often each numeric label, such as {@code 1:}, has been defined so far. */
    private final Map<String, Integer> definitions = new HashMap<>();

    public Label named(String name, AsmToken mention) {
        return byName.computeIfAbsent(name, absent -> new Label(name, mention));
    }

    Optional<Label> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Hands a name and what was declared of it to a new label. Earlier uses keep the old one's value. */
    public Label replace(Label old) {
        Label label = new Label(old.name, old.firstMention);
        label.binding = old.binding;
        label.type = old.type;
        label.visibility = old.visibility;
        old.binding = Symbol.Binding.LOCAL;
        byName.put(old.name, label);
        return label;
    }

    /** A label that the source cannot name. */
    public Label fresh(AsmToken mention) {
        return named(".L-" + byName.size(), mention);
    }

    /** The label that {@code number:} defines here. */
    public Label defineNumeric(AsmToken number) {
        Label label = numeric(number.text(), true, number);
        definitions.merge(number.text(), 1, Integer::sum);
        return label;
    }

    /** The label that {@code 1f} or {@code 1b} refers to here. */
    Label numeric(String number, boolean forward, AsmToken mention) {
        return named(".L" + number + "-" + (definitions.getOrDefault(number, 0) + (forward ? 1 : 0)), mention);
    }

    public Collection<Label> all() {
        return byName.values();
    }
}
