package hvx.core.rules;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.isa.TableFile;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;
import org.jspecify.annotations.Nullable;

/** The rows of a rule file. Each is parsed when it is first needed. */
public final class RuleFile {
    private static final String KIND = "kind ";
    private static final String LET = "let ";
    private static final RuleFile COMMON = beside(RuleFile.class, "common");

    /** A rule, or one clause of a definition. */
    final class Row {
        final Location place;
        final String left;
        final String right;

        // Threads that race to fill these in make equal, immutable things.
        private Term.@Nullable Apply head;
        private @Nullable Rule rule;

        private Row(Location place, String left, String right) {
            this.place = place;
            this.left = left;
            this.right = right;
        }

        /** The root of the pattern, without its arguments. */
        Term.Apply head() {
            if (head == null) {
                head = new RuleParser(RuleFile.this, this).head();
            }
            return head;
        }

        Rule rule() {
            if (rule == null) {
                rule = new RuleParser(RuleFile.this, this).rule();
            }
            return rule;
        }

        /** The name that the row starts with. */
        String name() {
            int end = 0;
            while (end < left.length() && Character.isJavaIdentifierPart(left.charAt(end))) {
                end++;
            }
            return left.substring(0, end);
        }
    }

    final MutableList<Row> rows = Lists.mutable.empty();
    private final MutableListMultimap<String, Row> definitions = Multimaps.mutable.list.empty();
    private Rule.Kind kind = Rule.Kind.GENERIC;

    /** Throws {@link InputException} if a row is neither a rule nor a definition. */
    public RuleFile(String name, String text) {
        for (TableFile.Row row : TableFile.numberedRows(text)) {
            Location place = new Location(name, row.line(), 1);
            List<String> sides = row.cells();
            String left = sides.get(0);
            if (left.startsWith(KIND)) {
                kind = Lists.fixedSize
                        .of(Rule.Kind.values())
                        .detectOptional(each -> left.equalsIgnoreCase(KIND + each))
                        .orElseThrow(() -> new InputException(place, "the kinds are generic, vector and scalar"));
            } else if (sides.size() != 2) {
                throw new InputException(place, "a rule has two sides, with ' | ' between them");
            } else if (left.startsWith(LET)) {
                Row clause = new Row(place, left.substring(LET.length()), sides.get(1));
                definitions.put(clause.name(), clause);
            } else {
                rows.add(new Row(place, left, sides.get(1)));
            }
        }
    }

    static RuleFile beside(Class<?> neighbour, String name) {
        return new RuleFile(name + ".rules", TableFile.text(neighbour, name + ".rules"));
    }

    /** Parses every rule. Throws {@link InputException} at the first that is malformed. */
    public ListIterable<Rule> rules() {
        return rows.collect(Row::rule);
    }

    Rule.Kind kind() {
        return kind;
    }

    ListIterable<Row> clauses(String name) {
        return (definitions.containsKey(name) ? this : COMMON).definitions.get(name);
    }
}
