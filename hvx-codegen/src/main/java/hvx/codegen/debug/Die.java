package hvx.codegen.debug;

import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** A debugging information entry (DWARF 5, 2.1). Tags and attributes are named without their prefixes. */
final class Die {
    static final String UNIT = ".Ldebug$unit";

    private final String tag;
    private final String label;
    private final MutableList<Die> children = Lists.mutable.empty();
    private final DebugBytes shape = new DebugBytes();
    private final DebugBytes values = new DebugBytes();
    private int rank = Integer.MAX_VALUE;

    Die(String tag, int number) {
        this.tag = tag;
        this.label = ".Ldebug$" + number;
    }

    boolean is(String wanted) {
        return tag.equals(wanted);
    }

    Die adopt(Die child) {
        children.add(child);
        return child;
    }

    /** Parameters come first among their siblings, by their ranks. */
    Die ranked(int position) {
        rank = position;
        return this;
    }

    Die flag(String attribute) {
        add(attribute, "flag_present");
        return this;
    }

    Die number(String attribute, long value) {
        add(attribute, "udata").unsigned(value);
        return this;
    }

    Die signedNumber(String attribute, long value) {
        add(attribute, "sdata").signed(value);
        return this;
    }

    Die string(String attribute, String escaped) {
        add(attribute, "string").string(escaped);
        return this;
    }

    Die reference(String attribute, Die target) {
        return word(attribute, "ref4", target.label + "-" + UNIT);
    }

    Die word(String attribute, String form, String expression) {
        add(attribute, form).word(expression);
        return this;
    }

    Die expression(String attribute, DebugBytes operations) {
        add(attribute, "exprloc").unsigned(operations.size()).add(operations);
        return this;
    }

    private DebugBytes add(String attribute, String form) {
        shape.unsigned(Dwarf.code("DW_AT_" + attribute)).code("DW_FORM_" + form);
        return values;
    }

    /** Writes it and all below it. Each new shape goes to the abbreviations, and gets the next number. */
    void write(DebugBytes out, DebugBytes abbreviations, Map<String, Integer> numbers) {
        DebugBytes abbreviation = new DebugBytes()
                .unsigned(Dwarf.code("DW_TAG_" + tag))
                .bytes(children.isEmpty() ? 0 : 1)
                .add(shape)
                .bytes(0, 0);
        int next = numbers.size() + 1;
        int number = numbers.computeIfAbsent(abbreviation.toString(), absent -> next);
        if (number == next) {
            abbreviations.line("\t// " + tag).unsigned(number).add(abbreviation);
        }
        out.label(label).unsigned(number).add(values);
        if (children.notEmpty()) {
            children.sortThisByInt(child -> child.rank).each(child -> child.write(out, abbreviations, numbers));
            out.bytes(0);
        }
    }
}
