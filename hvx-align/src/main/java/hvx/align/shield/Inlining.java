package hvx.align.shield;

import hvx.core.api.TargetOverride;
import hvx.core.ir.Attributes;
import hvx.core.ir.Attributes.Attribute;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.MutableSet;

/** Forbids the inlining that would join vector accesses with code that has no shield. */
final class Inlining {
    private static final Attributes NEVER =
            new Attributes("noinline", Lists.immutable.of(new Attribute("noinline", "")));

    private Inlining() {}

    static void limit(IrModule module, TargetOverride override, AccessForms shielded) {
        AccessForms withoutHvx = new AccessForms(module.definitions().reject(each -> each.mayUseHvx(override)));
        MutableSet<Function> called = Sets.mutable.empty();
        for (Function caller : module.definitions()) {
            for (Instruction call : caller.instructions()) {
                call.callee().ifPresent(called::add);
                // Inlined, the callee's vectors would become HVX code.
                if (call.callee().filter(withoutHvx::accessesVectors).isPresent() && caller.mayUseHvx(override)) {
                    forbid(call);
                }
            }
        }
        // Only another module can call these, after linking.
        module.definitions()
                .select(each -> shielded.accessesVectors(each) && !called.contains(each) && isOpen(each.attributes()))
                .each(function -> function.addAttributes(NEVER));
    }

    private static void forbid(Instruction call) {
        Detail.Call old = call.detail(Detail.Call.class);
        Attributes stated = old.function();
        if (isOpen(stated)) {
            Attributes more = new Attributes(
                    (stated.text() + " " + NEVER.text()).strip(), stated.all().newWithAll(NEVER.all()));
            call.setDetail(new Detail.Call(
                    old.signature(), old.tail(), old.convention(), old.result(), old.arguments(), more, old.bundles()));
        }
    }

    private static boolean isOpen(Attributes attributes) {
        return !attributes.has("noinline") && !attributes.has("alwaysinline");
    }
}
