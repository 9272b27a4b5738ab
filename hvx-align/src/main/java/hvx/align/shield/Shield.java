package hvx.align.shield;

import hvx.align.address.AddressInfo;
import hvx.align.group.AlignGroups;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.emit.Fences;
import hvx.core.ir.Attributes;
import hvx.core.ir.Attributes.Attribute;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.transform.DeadCode;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Makes a module keep the memory contract through LLVM's optimizer and back end, with no flag. It is lifted before the
 * passes run, so that they can work on their own output, and raised after the last.
 */
public final class Shield {
    /** Marks a shielded function. Its value names the attribute that was added with it, if any. */
    private static final String MARK = "hvx-shield";

    /** Keeps LLVM's vectorizers from making new accesses, which nothing would shield. */
    private static final String NO_VECTORIZING = "noimplicitfloat";

    private final IrModule module;
    private final MutableMap<Function, HiddenPointers> pointers = Maps.mutable.empty();

    private Shield(IrModule module) {
        this.module = module;
    }

    /** Lets the passes see the pointers, and notes which bytes the input itself accesses. */
    public static Shield lift(IrModule module) {
        Shield shield = new Shield(module);
        module.definitions().each(function -> shield.pointers.put(function, new HiddenPointers(function)));
        shield.pointers.forEachKeyValue((function, hidden) -> hidden.noteInput(isShielded(function)));
        return shield;
    }

    /** Takes out for good the code that is there for LLVM's sake. */
    public static void remove(IrModule module, TargetOverride override) {
        for (Function function : module.definitions().select(Shield::isShielded)) {
            new HiddenPointers(function).reveal();
            ShortLoads.revealSizes(function, override.applyTo(function.statedTarget()));
            function.instructions().select(Fences::isFence).each(Fences::erase);
        }
    }

    /** Leaves alone a function whose attributes rule HVX out. */
    public void raise(TargetOverride override) {
        ListIterable<Function> functions = module.definitions().select(function -> function.mayUseHvx(override));
        functions.each(function -> rewriteUnsafeAccesses(function, override.applyTo(function.statedTarget())));
        AccessForms forms = new AccessForms(functions);
        Inlining.limit(module, override, forms);
        for (Function function : functions) {
            Target target = override.applyTo(function.statedTarget());
            if (forms.accessesVectors(function)) {
                AddressInfo info = new AddressInfo(function, target);
                new LoopOrder(info).keep(forms);
                new StoreOrder(info, forms).keep();
            }
            pointers.getIfAbsentPutWithKey(function, HiddenPointers::new).hide(target);
            if (!isShielded(function)) {
                mark(function);
            }
        }
    }

    private static void rewriteUnsafeAccesses(Function function, Target target) {
        boolean changed = MaskBits.rewrite(function, target);
        changed |= AccessTypes.rewrite(function, target.vectorBytes());
        if (function.instructions().anySatisfy(each -> AlignGroups.mayBeUnsafe(each, target))) {
            AlignGroups groups = new AlignGroups(new AddressInfo(function, target), false);
            changed |= groups.apply(groups.planUnsafe());
        }
        if (changed) {
            DeadCode.eraseFrom(function);
        }
    }

    /** Whether the input itself, and not an earlier shield, asks that no scalar code become vectors. */
    public static boolean forbidsVectors(Function function) {
        return function.attributes().has(NO_VECTORIZING)
                && !function.attributes().value(MARK).equals(Optional.of(NO_VECTORIZING));
    }

    private static boolean isShielded(Function function) {
        return function.attributes().has(MARK);
    }

    private static void mark(Function function) {
        String added = function.attributes().has(NO_VECTORIZING) ? "" : NO_VECTORIZING;
        function.addAttributes(new Attributes(
                "%s \"%s\"=\"%s\"".formatted(added, MARK, added),
                Lists.immutable.of(new Attribute(NO_VECTORIZING, ""), new Attribute(MARK, added))));
    }
}
