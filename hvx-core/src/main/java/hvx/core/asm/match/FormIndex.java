package hvx.core.asm.match;

import static java.util.stream.Collectors.groupingBy;

import hvx.core.asm.program.Phrase;
import hvx.core.isa.Form;
import hvx.core.isa.InstructionTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The forms of the table, by the shape of their phrases. */
final class FormIndex {
    /** The instructions of one whole word. */
    static final FormIndex WHOLE = new FormIndex(false);

    /** Duplex halves and compounds. */
    static final FormIndex COMPACT = new FormIndex(true);

    private final Map<String, List<Form>> byName = new HashMap<>();

    /** Parsing every form's syntax takes longer than assembling a small file, so a name's are parsed on demand. */
    private final Map<String, Map<String, List<Form>>> parsed = new ConcurrentHashMap<>();

    private FormIndex(boolean compact) {
        for (Form form : InstructionTable.forms()) {
            if (compact == isCompact(form)) {
                byName.computeIfAbsent(nameIn(form.syntax()), name -> new ArrayList<>())
                        .add(form);
            }
        }
    }

    static boolean isCompact(Form form) {
        return form.unit().isDuplexHalf() || !form.parts().isEmpty();
    }

    List<Form> formsOf(Phrase phrase) {
        String name = nameIn(phrase.shape());
        return byName.containsKey(name)
                ? parsed.computeIfAbsent(name, this::byShape).getOrDefault(phrase.shape(), List.of())
                : List.of();
    }

    private Map<String, List<Form>> byShape(String name) {
        return byName.getOrDefault(name, List.of()).stream()
                .collect(groupingBy(form -> Phrase.shapeOf(form.parsedSyntax())));
    }

    /** The letters before the last opening bracket, which a syntax and its shape have in common. */
    private static String nameIn(String text) {
        String head = text.substring(0, Math.max(0, text.lastIndexOf('('))).stripTrailing();
        int start = head.length();
        while (start > 0 && Character.isLetter(head.charAt(start - 1))) {
            start--;
        }
        return head.substring(start).toLowerCase(Locale.ROOT);
    }
}
