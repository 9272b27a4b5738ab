package hvx.codegen.select;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/** A name, a number or {@code name(term, ...)}: the stuff of both sides of a rule. */
record Term(String name, ImmutableList<Term> arguments, boolean isApplied) {
    static Term parse(String text) {
        String trimmed = text.strip();
        int open = trimmed.indexOf('(');
        if (open < 0) {
            return new Term(trimmed, Lists.immutable.empty(), false);
        }
        MutableList<Term> arguments = Lists.mutable.empty();
        int depth = 0;
        int start = open + 1;
        for (int at = start; at < trimmed.length(); at++) {
            char next = trimmed.charAt(at);
            if (depth == 0 && (next == ',' || next == ')')) {
                arguments.add(parse(trimmed.substring(start, at)));
                start = at + 1;
            }
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
        }
        return new Term(trimmed.substring(0, open), arguments.toImmutable(), true);
    }

    boolean isNumber() {
        return Character.isDigit(name.charAt(name.length() > 1 && name.charAt(0) == '-' ? 1 : 0));
    }

    long number() {
        return Long.decode(name);
    }
}
