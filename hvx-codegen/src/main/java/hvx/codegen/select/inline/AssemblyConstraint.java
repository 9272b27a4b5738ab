package hvx.codegen.select.inline;

import hvx.core.isa.Register;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * One constraint of inline assembly, as IR spells it: {@code =&r}, {@code *m}, {@code r|i}, <code>~{p0}</code>.
 *
 * @param isIndirect whether the call passes the operand's address
 * @param code its letters, the number of the output that it is tied to, or a register in braces
 */
record AssemblyConstraint(Role role, boolean isIndirect, boolean isEarlyClobber, String code) {
    enum Role {
        OUTPUT,
        INPUT,
        CLOBBER
    }

    private static final Pattern PARTS = Pattern.compile("([=~]?)([&%*]*)(.*)", Pattern.DOTALL);

    static MutableList<AssemblyConstraint> parseAll(String text) {
        return Lists.mutable.of(text.split(",", -1)).reject(String::isEmpty).collect(AssemblyConstraint::parse);
    }

    private static AssemblyConstraint parse(String text) {
        Matcher parts = PARTS.matcher(text);
        Role role = !parts.matches() || parts.group(1).isEmpty()
                ? Role.INPUT
                : parts.group(1).equals("=") ? Role.OUTPUT : Role.CLOBBER;
        return new AssemblyConstraint(
                role, parts.group(2).contains("*"), parts.group(2).contains("&"), parts.group(3));
    }

    boolean isResult() {
        return role == Role.OUTPUT && !isIndirect;
    }

    List<String> alternatives() {
        return List.of(code.split("\\|", -1));
    }

    /** A constraint with one alternative has it in every choice. */
    AssemblyConstraint choosing(int alternative) {
        List<String> all = alternatives();
        return new AssemblyConstraint(role, isIndirect, isEarlyClobber, all.get(Math.min(alternative, all.size() - 1)));
    }

    boolean allows(String letters) {
        return !code.startsWith("{") && code.chars().anyMatch(letter -> letters.indexOf(letter) >= 0);
    }

    OptionalInt tiedOutput() {
        return code.matches("\\d{1,4}") ? OptionalInt.of(Integer.parseInt(code)) : OptionalInt.empty();
    }

    Optional<Register> named() {
        return code.startsWith("{") && code.endsWith("}")
                ? Register.named(code.substring(1, code.length() - 1).toLowerCase(Locale.ROOT))
                : Optional.empty();
    }
}
