package hvx.core.asm.match;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import hvx.core.asm.program.Phrase;
import hvx.core.isa.Form;
import hvx.core.isa.InstructionTable;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the forms that the writer of an unknown instruction may have meant. */
final class Suggestions {
    private static final int MOST = 3;
    private static final Pattern CONDITION_OR_SUFFIX = Pattern.compile("^if\\(.*?\\)+|[A-Z]\\.[a-z0-9]+");
    private static final Pattern BETWEEN_NAMES = Pattern.compile("[^a-z0-9_.]+");
    private static final Map<String, List<Candidate>> BY_MNEMONIC = InstructionTable.forms().stream()
            .filter(form -> !FormIndex.isCompact(form))
            .map(form -> new Candidate(form, Phrase.shapeOf(form.parsedSyntax())))
            .collect(groupingBy(candidate -> mnemonic(candidate.shape())));

    private record Candidate(Form form, String shape) {}

    private Suggestions() {}

    /** The end of a message, which is empty if no form has the same mnemonic. */
    static String forShape(String shape) {
        List<String> nearest = BY_MNEMONIC.getOrDefault(mnemonic(shape), List.of()).stream()
                .sorted(comparingInt(candidate -> -likeness(candidate.shape(), shape)))
                .limit(MOST)
                .map(candidate -> "'" + candidate.form() + "'")
                .toList();
        return nearest.isEmpty() ? "" : "; the nearest are " + String.join(", ", nearest);
    }

    /** The first name in a shape, after any condition. */
    private static String mnemonic(String shape) {
        String[] names = BETWEEN_NAMES.split(CONDITION_OR_SUFFIX.matcher(shape).replaceAll(""), -1);
        return names[0].isEmpty() && names.length > 1 ? names[1] : names[0];
    }

    /** The number of characters that the shapes share at their starts and at their ends. */
    private static int likeness(String one, String other) {
        int limit = Math.min(one.length(), other.length());
        int start = 0;
        while (start < limit && one.charAt(start) == other.charAt(start)) {
            start++;
        }
        int end = 0;
        while (start + end < limit && one.charAt(one.length() - 1 - end) == other.charAt(other.length() - 1 - end)) {
            end++;
        }
        return start + end;
    }
}
