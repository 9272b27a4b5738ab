package hvx.codegen.packet;

import hvx.codegen.mir.Forms;
import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.isa.Unit;
import org.jspecify.annotations.Nullable;

/**
 * A form's siblings that forward values within a packet.
 *
 * @param issueClass equal for forms that take the same room in a packet
 */
record Traits(
        int issueClass,
        @Nullable Form newPredicate,
        @Nullable Form newValue,
        @Nullable Form current,
        @Nullable Form temporary) {

    static Traits of(Form form, int issueClass) {
        String syntax = form.syntax();
        Form newPredicate = null;
        if (form.guard().orElse(null) instanceof Guard.Predicate guard) {
            String name = guard.predicate().name();
            newPredicate = Forms.find(syntax.replace(name + ")", name + ".new)"))
                    .filter(found -> !found.equals(form))
                    .orElse(null);
        }
        boolean loadsVector = form.unit() == Unit.VLOAD && form.guard().isEmpty();
        return new Traits(
                issueClass,
                newPredicate,
                newValue(form),
                loadsVector ? Forms.find(syntax.replace("Vd =", "Vd.cur =")).orElse(null) : null,
                loadsVector ? Forms.find(syntax.replace("Vd =", "Vd.tmp =")).orElse(null) : null);
    }

    private static @Nullable Form newValue(Form form) {
        MemoryAccess memory = form.memory().orElse(null);
        if (memory == null
                || !form.operation().equals("store")
                || !form.syntax().endsWith(memory.value().name())) {
            return null;
        }
        Operand value = memory.value();
        String start =
                form.syntax().substring(0, form.syntax().length() - value.name().length());
        return switch (value.kind()) {
            case SCALAR -> Forms.find(start + "Nt.new").orElse(null);
            case VECTOR -> Forms.find(start + "Os.new").orElse(null);
            default -> null;
        };
    }
}
