package hvx.codegen.packet;

import hvx.core.isa.Form;
import hvx.core.isa.Unit;
import hvx.core.isa.Variant;
import org.jspecify.annotations.Nullable;

/**
 * A form's siblings that forward values within a packet.
 *
 * @param issueClass equal for forms that take the same room in a packet
 */
record FormTraits(
        int issueClass,
        @Nullable Form newPredicate,
        @Nullable Form newValue,
        @Nullable Form current,
        @Nullable Form temporary) {

    static FormTraits of(Form form, int issueClass) {
        boolean loadsVector = form.unit() == Unit.VLOAD && form.guard().isEmpty();
        return new FormTraits(
                issueClass,
                variant(form, Variant.NEW_PREDICATE),
                variant(form, Variant.NEW_VALUE),
                loadsVector ? variant(form, Variant.CURRENT) : null,
                loadsVector ? variant(form, Variant.TEMPORARY) : null);
    }

    private static @Nullable Form variant(Form form, Variant variant) {
        return form.is(variant) ? null : form.key().with(variant).find().orElse(null);
    }
}
